### A exportação de tudo o que está guardado sobre uma pessoa.

student-export-about = Tudo o que este Organizer guarda sobre uma pessoa. Os horários estão em UTC. O arquivo só está inteiro se terminar com "is_complete". Ele pode conter avisos de risco e anotações de professores sobre eles, então leia-o antes de entregá-lo.
student-export-left-out = O que pertence a um curso: a resposta esperada, as orientações do professor ao tutor e o texto do capítulo. Também os hashes dos tokens de acesso e as segundas cópias de uma transcrição que aguardam entrega. Das ações de um professor, não há nada que fale de um estudante.
student-export-unknown = Nada está guardado com esse id. Busque o nome da pessoa nas sessões para achar o id.
student-export-erased = Nada está guardado com esse id. Os dados foram apagados em { $day }.
student-export-changed = Uma das sessões desta pessoa foi apagada durante a exportação. Exporte de novo.
student-export-cut-short = A exportação está incompleta, então descarte o que foi gravado: { $cause }
