## In the terminal

demo-starting = Preparando a turma de exemplo…
demo-ready = A turma de exemplo está em { $folder }. Os estudantes, as respostas e os diagnósticos foram escritos para a demonstração. Esta é uma das transcrições entregues:
demo-open = Abra este endereço para entrar como docente, estudante ou operador. Ctrl-C encerra a demonstração.
demo-not-serving = Para ver as páginas de docente, estudante e operador, execute `organizer demo` em um terminal, ou execute `organizer demo --serve`.
demo-model-fails = O modelo não responde, então os estudantes ficarão sem resposta. { $cause }
demo-folder-unusable = A demonstração não consegue gravar em { $folder }: { $cause }. Execute-a em uma pasta em que você possa gravar.
demo-failed = A demonstração não conseguiu preparar a turma de exemplo. { $cause }
demo-too-slow = A demonstração não conseguiu preparar a turma de exemplo em dois minutos. `organizer demo --verbose` mostra o que ela espera.

## The page to enter from

demo-title = Demonstração do Organizer
demo-introduction = Uma turma de exemplo conversou com um tutor sobre soma de frações. Escolha um ponto de vista. Cada um abre em uma nova aba, e todos podem ficar abertos ao mesmo tempo.
demo-teacher = Docente
demo-teacher-hint = Veja quem precisa de ajuda e leia o aviso de risco. Depois clique em “Panorama” para saber o que a turma pensa, e dê as notas que faltam.
demo-enter-teacher = Entrar como docente
demo-student = Estudante
demo-student-talks = Responda à pergunta, certo ou errado, e o tutor de verdade responde. Depois procure-se na lista da turma, como visitante.
demo-student-watches = Acompanhe uma conversa de exemplo como um estudante a vê. Ela aparece no fim da lista da turma: dê a nota lá e volte para vê-la.
demo-enter-student = Entrar como estudante
demo-enter-new-student = Entrar como novo estudante
demo-operator = Operador
demo-operator-hint = Uma entrega falhou e espera a próxima tentativa. Leia o motivo, clique em “Tentar agora” e abra uma sessão para ver a linha do tempo.
demo-enter-operator = Entrar como operador
demo-sample-note = Isto é um exemplo. Os estudantes são fictícios, e as mensagens, as respostas e os diagnósticos foram escritos para ele, e não pelo modelo do tutor. Um simulador neste computador faz o papel do Moodle e do receptor de um webhook.
demo-no-model = Nenhum modelo está configurado, então a página do estudante reproduz um exemplo. Para conversar com o tutor de verdade, inicie a demonstração com as configurações de um modelo, como `ORGANIZER_MODEL__PROVIDER=anthropic` e a sua `ANTHROPIC_API_KEY`.
demo-model-note = O que você escrever como estudante vai para o modelo { $model }. O início o testa com cerca de 20 chamadas curtas, no máximo, e a turma de exemplo não faz nenhuma.
demo-use-address = Para entrar, abra o endereço completo que `organizer demo` mostrou no terminal. Cada execução tem um novo.
demo-question-changed = A reprodução foi escrita para a pergunta original do exemplo, que foi editada. Inicie a demonstração de novo para vê-la.
