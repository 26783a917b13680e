you = Estudante de exemplo
read-by-teacher = Em uma turma real, o estudante escreve aqui, uma IA responde e os professores leem a conversa.
read-by-model = O que um estudante escreve vai para o modelo de IA que a escola escolheu. O nome não vai junto.
