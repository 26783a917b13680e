### What the model costs, and budgets.

budget-day-for-student = You have done a lot today, and have reached the day's limit on replies. Your message is saved. You can go on from { $time }.
budget-month-for-student = Your school has reached this month's limit on replies. That is not your fault, and your message is saved. You can go on from { $time }.
budget-month-for-teacher = Your school has reached this month's limit on the use of the AI. It can be used again from { $time }, or sooner if the administrator raises the limit.
budget-setting = The setting { $setting } allows { $limit } tokens.

title-budget-low = the month's budget is running out
alert-budget-low = The model has used { $percent }% of this month's budget: { $used } of { $limit } tokens. At 100% students get no more replies until next month. `organizer usage` shows where the tokens went. To allow more, raise budget.tokens_a_month and restart.
alert-budget-used-up = This month's budget of { $limit } tokens is used up, so students get no replies until next month. Their messages are still saved. `organizer usage` shows where the tokens went. To allow more, raise budget.tokens_a_month and restart.
resolved-budget-low = There is room in the budget again: a new month has begun, or the setting was changed.

takes-day = { $field } takes a date, such as 2026-03-02.
takes-month = { $field } takes a month, such as 2026-03.
takes-price = { $field } takes the price of a million tokens: a number from 0 to 1000000, such as 0.3.
takes-currency = { $field } takes a currency's three letters, such as "USD" or "BRL".

meaning-budget-student-tokens-a-day = The tokens that one student may use in a day. Past them, their messages are saved and wait for the next day.
meaning-budget-tokens-a-month = The tokens that the whole installation may use in a calendar month. An alert comes at 80%.
meaning-prices-currency = The currency of the prices.
meaning-prices-input = The price of a million input tokens. With prices, usage is also shown as money.
meaning-prices-cached = The price of a million input tokens that were read from the provider's cache. Unset, it is prices.input.
meaning-prices-cache-write = The price of a million input tokens that were written to the provider's cache. Unset, it is prices.input.
meaning-prices-output = The price of a million output tokens.

column-day = DAY
column-course = COURSE
column-model = MODEL
column-input = INPUT
column-cached = OF IT CACHED
column-output = OUTPUT
column-cost = COST
usage-everybody = (all)
usage-month = This month, in all: { $used } tokens. No budget is set for a month.
usage-month-of-budget = This month, in all: { $used } tokens, { $percent }% of the budget of { $limit }.
usage-month-cost = The present model's tokens have cost { $cost } this month.
