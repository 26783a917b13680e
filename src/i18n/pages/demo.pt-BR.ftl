sample = Exemplo
label = Os estudantes de exemplo são fictícios. Mensagens, respostas e diagnósticos vêm de um roteiro, e não do modelo do tutor.
replay = Reprodução
no-model = Nenhum modelo está configurado, então ninguém pode responder a você aqui. Esta página reproduz uma conversa de exemplo.
next-turn = Ver o próximo turno
