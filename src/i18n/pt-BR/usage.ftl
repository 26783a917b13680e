### O que o modelo custa, e os orçamentos.

budget-day-for-student = Você fez bastante hoje e chegou ao limite de respostas do dia. Sua mensagem está salva. Você pode continuar a partir de { $time }.
budget-month-for-student = Sua escola chegou ao limite de respostas deste mês. A culpa não é sua, e sua mensagem está salva. Você pode continuar a partir de { $time }.
budget-month-for-teacher = Sua escola chegou ao limite de uso da IA deste mês. Ela volta a funcionar a partir de { $time }, ou antes, se a administração aumentar o limite.
budget-setting = A configuração { $setting } permite { $limit } tokens.

title-budget-low = o orçamento do mês está acabando
alert-budget-low = O modelo já usou { $percent }% do orçamento deste mês: { $used } de { $limit } tokens. Em 100%, os estudantes ficam sem respostas até o mês seguinte. `organizer usage` mostra para onde foram os tokens. Para permitir mais, aumente budget.tokens_a_month e reinicie.
alert-budget-used-up = O orçamento deste mês, de { $limit } tokens, acabou, então os estudantes ficam sem respostas até o mês seguinte. As mensagens deles continuam sendo salvas. `organizer usage` mostra para onde foram os tokens. Para permitir mais, aumente budget.tokens_a_month e reinicie.
resolved-budget-low = Há espaço no orçamento de novo: um novo mês começou, ou a configuração foi alterada.

takes-day = { $field } aceita uma data, como 2026-03-02.
takes-month = { $field } aceita um mês, como 2026-03.
takes-price = { $field } aceita o preço de um milhão de tokens: um número de 0 a 1000000, como 0.3.
takes-currency = { $field } aceita as três letras de uma moeda, como "BRL" ou "USD".

meaning-budget-student-tokens-a-day = Os tokens que um estudante pode usar em um dia. Depois disso, as mensagens são salvas e esperam o dia seguinte.
meaning-budget-tokens-a-month = Os tokens que toda a instalação pode usar em um mês do calendário. Um alerta chega aos 80%.
meaning-prices-currency = A moeda dos preços.
meaning-prices-input = O preço de um milhão de tokens de entrada. Com preços, o uso também aparece em dinheiro.
meaning-prices-cached = O preço de um milhão de tokens de entrada lidos do cache do provedor. Sem valor, vale prices.input.
meaning-prices-cache-write = O preço de um milhão de tokens de entrada gravados no cache do provedor. Sem valor, vale prices.input.
meaning-prices-output = O preço de um milhão de tokens de saída.

column-day = DIA
column-course = CURSO
column-model = MODELO
column-input = ENTRADA
column-cached = DELA, EM CACHE
column-output = SAÍDA
column-cost = CUSTO
usage-everybody = (todos)
usage-month = Neste mês, no total: { $used } tokens. Não há orçamento mensal definido.
usage-month-of-budget = Neste mês, no total: { $used } tokens, { $percent }% do orçamento de { $limit }.
usage-month-cost = Os tokens do modelo atual custaram { $cost } neste mês.
