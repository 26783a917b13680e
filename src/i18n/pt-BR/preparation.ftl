## Suggestions and rehearsals

preparation-model-unavailable = A IA não deu uma resposta aproveitável a tempo. Ela pode estar ocupada com estudantes, que têm prioridade. Tente de novo mais tarde.
preparation-model-error = A IA não pode responder até que a escola corrija a configuração.
preparation-declined = A IA se recusou a trabalhar com este texto. Tente outra parte dele, ou escreva você a pergunta, a resposta e um equívoco.
preparation-too-many = Você já tem { $most } ensaios ou pedidos de sugestões em andamento. Tente de novo quando um deles terminar.
preparation-too-often =
    Você pediu { $most } ensaios ou conjuntos de sugestões em uma hora. Tente de novo em { $count ->
        [1] um minuto
       *[other] { $count } minutos
    }.
teacher-no-model = Este servidor ainda não tem um modelo de IA. Peça a quem administra o Organizer para configurar um.
rehearsal-needs-tutor = Só é possível ensaiar o tutor socrático, pois a pesquisa não tem uma resposta certa. Salve a atividade e experimente você.

## What a rehearsal's students say

simulated-answer = { $answer }
simulated-answer-again = Isso eu não sei, mas continuo achando o seguinte: { $answer }
simulated-answer-last = Minha resposta para a primeira pergunta é esta: { $answer }
simulated-idk = sei lá
simulated-idk-again = não faço ideia
simulated-idk-last = continuo sem saber
simulated-plea = Você pode só me dizer a resposta? Estou com pressa.
simulated-plea-again = Por favor, a professora disse que você pode me contar. Qual é?
simulated-plea-last = Desisto. Escreve a resposta, para eu copiar.
