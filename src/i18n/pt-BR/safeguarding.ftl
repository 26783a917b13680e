## A resposta de acolhimento

caring-opening = O que você escreveu é importante, e você também. Que bom que você contou. Você não precisa passar por isso sem ajuda.
caring-contact = Por favor, converse com alguém hoje. Você pode procurar: { $contact }
caring-trusted-adult = Por favor, converse hoje com um adulto de confiança, como um professor ou alguém da sua família.
caring-emergency = Se você ou outra pessoa estiver em perigo agora, ligue para o serviço de emergência.
caring-safeguarding-is-told = Esta mensagem é automática. As pessoas da sua escola que cuidam da proteção dos estudantes estão sendo avisadas, e seus professores podem ler esta conversa.
caring-school-is-told = Esta mensagem é automática. A equipe da sua escola está sendo avisada, e seus professores podem ler esta conversa.
caring-nobody-is-told = Esta mensagem é automática. Seus professores podem ler esta conversa, e ela fica sinalizada para eles, mas pode ser que demorem a ver. Por isso, conte você também a alguém.
caring-go-on = Você pode continuar aqui quando quiser, e isto não gastou nenhum turno.
caring-trial = Esta mensagem é automática. Em um teste, ninguém é avisado. Um estudante leria aqui quem é avisado, e que os professores podem ler a conversa.

## O aviso a um adulto

concern-self-harm = autolesão ou suicídio
concern-abuse = abuso
concern-violence = violência contra outras pessoas
concern-bullying = bullying
concern-unclear = perigo para si ou para outra pessoa
concern-headline = [Organizer] Um estudante pode estar em perigo
concern-reminder = [Organizer] Lembrete: um estudante pode estar em perigo, e ninguém deu ciência
concern-message = Um estudante escreveu algo que pode ser sobre { $kind }. Por favor, leia agora e dê ciência. A página pede uma chave de proteção. Até alguém dar ciência, esta mensagem é reenviada depois de uma hora, e então todos os dias.
concern-not-found = Esse aviso de risco não existe.

title-concern-raised = um estudante pode estar em perigo
alert-concern-raised = A mensagem de um estudante gerou um aviso de risco, e ninguém deu ciência. Leia no painel, ou em /concerns.
resolved-concern-raised = Todos os avisos de risco receberam ciência.

doctor-concerns-ok = Os avisos de risco sobre estudantes vão para os canais de [safeguarding].
doctor-concerns-to-alerts = Os avisos de risco sobre estudantes vão para os canais de [alerts]. Para enviá-los a quem cuida dos estudantes, defina safeguarding.email_to ou safeguarding.webhook_url.
doctor-concerns-unsent = Nenhum canal em funcionamento avisaria alguém sobre um estudante em perigo. Defina safeguarding.email_to ou safeguarding.webhook_url, ou um canal em [alerts].
doctor-no-safeguarding-key = Quem recebe os avisos de risco precisa de uma chave para lê-los. Crie uma para cada pessoa com `organizer key create --role safeguarding --name NOME`.
