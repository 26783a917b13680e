events =
    .turn_answered = The tutor's reply was stored
