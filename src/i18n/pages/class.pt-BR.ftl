cannot-open = Não foi possível abrir a página da turma
open-from-course = Abra a atividade pelo seu curso no Moodle.
new-activity = Nova atividade de conversa
activity = Atividade
no-model = Este servidor ainda não tem um modelo de IA, então os estudantes não teriam resposta. Peça a quem administra o Organizer que configure um.
no-column = As notas estão ativadas, mas o livro de notas do Moodle não tem coluna para esta atividade. Nas configurações dela, em Nota, permita que o Organizer adicione notas e defina o Tipo como Pontos. Depois abra-a de novo, e as notas serão enviadas.
gradebook-unread = Não foi possível comparar as notas com o livro de notas.
marks-held =
    { $count ->
        [1] 1 nota não chegou ao livro de notas.
       *[other] { $count } notas não chegaram ao livro de notas.
    }
marks-missing =
    { $count ->
        [1] 1 nota não está mais no livro de notas.
       *[other] { $count } notas não estão mais no livro de notas.
    }
and-more = e mais { $count }
may-be-cleared = O estudante pode ter saído do curso, ou alguém pode ter apagado de propósito. Se não foi o caso, clique em Reenviar ao lado do estudante. Se você a apagou no livro de notas, antes desmarque Sobreposto nas configurações dessa nota.
no-groups = Os grupos não são aplicados, porque o Moodle não os envia. Moderadores podem ver todos os estudantes.
some-groups = O Moodle não envia os grupos nesta atividade, então alguns dos seus estudantes podem não aparecer aqui.
no-members = O Organizer não consegue ler a lista de participantes do curso, então não sabe quem pode editar, nem percebe quando um professor sai.
for-admin = O que pedir a quem administra o Moodle
admin-place = Abra as configurações do Organizer, em Administração do site › Plugins › Ferramenta externa › Gerenciar ferramentas.
admin-groups = Acrescente esta linha aos parâmetros customizados:
admin-members = Em Serviços, ative o provisionamento de nomes e papéis (IMS LTI Names and Role Provisioning). Se já estiver ativo, o log do Organizer diz por que a lista não pôde ser lida.
assists =
    .everybody = Você é assistente neste curso, então não pode editar a atividade.
    .own_groups = Você é assistente neste curso: vê os estudantes dos seus grupos e não pode editar a atividade. Um estudante que falte aqui, ou que mudou de grupo, aparece quando a abrir de novo.
    .nobody = Você não vê nenhum estudante, porque assistentes só veem os próprios grupos, e você não está em nenhum. Peça a um professor que inclua você em um grupo, ou que deixe os assistentes verem todos. Depois abra a atividade de novo.
may-be-teacher = Se você é professor com permissão de edição, use Selecionar conteúdo uma vez neste curso, nas configurações de uma atividade do Organizer.
work-not-found = Não há aqui nenhum trabalho desse estudante que você possa ver.
not-ready = Esta atividade ainda não tem pergunta. Um professor com permissão de edição precisa abri-la e escrever ou escolher uma.
no-window = O navegador não abriu a simulação. Permita janelas pop-up nesta página e tente de novo.
choose = Qual deve ser a pergunta desta atividade?
why-choose = Ela pode ser uma cópia, e o Moodle não informa de qual atividade ou versão; ou duas pessoas a alteraram ao mesmo tempo. Até você escolher, os estudantes são avisados de que ela não está pronta.
likeliest = Mais provável
from-select-content = Como foi escrita em Selecionar conteúdo
more = Resposta, orientações e texto do capítulo
use-this = Usar esta
write-new = Escrever uma nova
start-from = Começar de
start-from-hint = Para manter a pergunta de uma atividade, escolha essa atividade.
empty-form = Um formulário vazio
draft-is-back = Estas são as suas alterações da última vez. Elas ainda não foram salvas.
conflict = Outra pessoa salvou esta atividade nesse meio-tempo
conflict-advice = Suas alterações não foram salvas. Compare as duas versões e, se quiser partes de ambas, altere a sua acima.
theirs = Salva agora
yours = A sua
save-mine = Salvar a minha no lugar
keep-theirs = Manter a que está salva
fields =
    .mode = Tipo de conversa
    .question = Pergunta
    .chapter_text = Texto do capítulo
    .expected_answer = Resposta esperada
    .guidance = Orientações
    .misconceptions = Equívocos prováveis
    .max_turns = Turnos
    .persona = Estilo
    .marking = Notas
    .max_mark = Nota máxima
    .closes_at = Horário de encerramento
    .reveal = Mostrar a resposta
    .assistants_see_all = Assistentes
    .title = Nome
empty = (vazio)
hidden = (só quem a escreveu pode ver)
see-all = Deixar os assistentes verem todos os estudantes
see-all-hint = Sem isso, um moderador só vê os próprios grupos, se o curso tiver grupos.
assistants-see-all = Assistentes veem todos os estudantes
assistants-see-groups = Assistentes veem os próprios grupos
mark = Nota
marks =
    .confirmed = entregue
    .unconfirmed = não confirmada
    .missing = ausente no Moodle
    .overridden = alterada no Moodle
gradebook-has = O livro de notas tem { $points } de { $of }, e o Organizer não altera isso.
send-again = Reenviar
mark-queued = A nota está sendo reenviada.
try-it = Testar
edit = Editar
report = Baixar CSV
modes =
    .socratic = Tutor socrático
    .research = Facilitador de pesquisa
mode-hints =
    .socratic = Alguns turnos sobre uma pergunta. Ele pergunta, e não dá a resposta.
    .research = De uma ideia vaga a um rascunho de artigo, em quantos turnos forem necessários.
turn-count =
    { $count ->
        [1] 1 turno
       *[other] { $count } turnos
    }
turns-of = { $count } de { $of }
sends-notes = As conversas também vão para as anotações do curso
sends-no-notes = Sem anotações no curso
title-hint = Como aparece na página do curso.
question-hints =
    .socratic = O que o estudante vê primeiro e responde.
    .research = O que o estudante vê primeiro, como uma área de onde tirar o tema.
chapter-text = Texto do capítulo (opcional)
chapter-hints =
    .socratic = O tutor se baseia nele. Os estudantes podem lê-lo, então retire qualquer gabarito.
    .research = Os estudantes podem lê-lo.
expected-answer = Resposta esperada (opcional)
answer-hint = O tutor conduz a conversa até ela, sem entregá-la. Prefira uma resposta curta.
answer-is-hidden = Esta atividade foi copiada de outro curso, com uma resposta que só quem a escreveu pode ver. Ela continua valendo, a menos que você escreva outra ou mude a pergunta ou o capítulo.
turns-hint = Mensagens que o estudante pode enviar.
persona-hint = Como a IA fala.
personas =
    .friendly = Amigável
    .formal = Formal
    .technical = Técnico
edit-hint = Quem já escreveu continua com a pergunta com que começou.
add = Adicionar a atividade
save = Salvar
discard-question = Suas alterações não foram salvas.
discard = Descartar
saved = Salvo.

## The class list

views =
    .students = Estudantes
    .insights = Panorama
show = Mostrar
filters =
    .all = Todos
    .not_started = Por começar
    .working = Fazendo
    .finished = Concluiu
    .needs_help = Precisa de ajuda
    .to_mark = Falta a nota
    .flagged = Sinalizados
    .undelivered = Não entregue
sort-by = Ordem da lista
sorts =
    .name = Por nome
    .help = Quem precisa de ajuda
    .progress = Menor andamento
    .latest = Atividade mais recente
    .mark = Menor nota
update-list = Atualizar a lista
nobody-here = Ninguém no momento.
only-those-who-came = O Moodle não forneceu a lista da turma, então aqui estão só os estudantes que abriram a atividade.
understanding = Compreensão
remarks = A verificar
levels =
    .correct = Tem a resposta
    .partial = Tem uma parte
    .misconception = Equívoco
    .no_attempt = Não tentou
readings-are-a-models = Uma IA fez estas leituras, e ela pode errar. Você pode corrigir cada uma na conversa do estudante.
opened = abriu a atividade
in-progress = Fazendo
new-attempt = Nova tentativa
may-start-again = pode recomeçar
may-write-late = pode escrever após o prazo
ended-by =
    .last_turn = todos os turnos usados
    .student = entregue pelo estudante
    .teacher = encerrada por um professor
    .school = encerrada pelo sistema da escola
    .closing_time = entregue no fim do prazo

## The closing time

stays-open = Sem prazo
closes-on = Prazo: { $time }
is-closed = Encerrada
set-time = Definir
move-time = Alterar
reopen = Reabrir
close-now = Encerrar agora
closing-time-in = Prazo, no seu fuso horário ({ $zone })
save-time = Salvar o prazo
remove-time = Sem prazo
close-question = As conversas inacabadas são entregues como estão, e ninguém pode mais escrever.
closing-reveals = Os estudantes verão então a resposta esperada.
time-has-passed = Esse horário já passou, então a atividade é encerrada agora.
reopen-question = Se você reabrir, quem não tinha começado poderá começar. O que foi entregue continua entregue: para um desses estudantes continuar, clique no nome dele e deixe-o recomeçar.
class-saw-answer = Os estudantes podem ver a resposta esperada desde que a atividade foi encerrada.
has-closed = A atividade foi encerrada.
withholds-answer = Os estudantes não verão a resposta esperada, porque ela foi escrita em outro curso. Quem a escreveu precisa salvar esta atividade aqui, ou você pode clicar em Editar e escrever outra.

## A student's work

back = Voltar
attempt = Tentativa { $number }
has-not-started = Este estudante não começou.
verbs =
    .finalize = Encerrar esta sessão
    .restart = Deixar recomeçar
    .late = Deixar começar após o prazo
questions =
    .finalize = O estudante não poderá acrescentar mais nada. A conversa é entregue como está.
    .restart = Na próxima vez em que abrir a atividade, começa uma nova conversa. Esta fica guardada, assim como a nota dela.
    .late = Este estudante poderá abrir a atividade e escrever, embora o prazo tenha terminado.
outcomes =
    .finalize = A sessão foi encerrada.
    .restart = O estudante pode recomeçar.
    .late = O estudante pode abrir a atividade e escrever, embora o prazo tenha terminado.
despite-closing = Ele poderá escrever, embora o prazo tenha terminado.
answer-was-revealed = Este estudante, ou um colega, já pôde ver a resposta esperada.
correct-reading = Corrigir esta leitura
add-reading = Incluir a sua leitura
your-reading = Sua leitura
mistaken-idea = A ideia equivocada (opcional)
save-reading = Salvar a leitura
reading-saved = Sua leitura foi salva.
argument = O argumento
argument-is-a-models = Como uma IA, o Observador, o vê. Ela pode errar.
argument-parts =
    .claim = Afirmação
    .propositions = Apoia-se em
    .contradictions = Contradições
    .unexamined_assumptions = Pressupostos não examinados
    .open_questions = Questões em aberto
    .concepts = Conceitos
supports =
    .assumed = suposto
    .observed = observado
    .argued = argumentado
    .evidenced = com evidência

## Marking

mark-them =
    { $count ->
        [1] Dar nota a 1 estudante
       *[other] Dar nota a { $count } estudantes
    }
mark-out-of = Nota, de 0 a { $most }
comment = Comentário para o estudante (opcional)
save-and-next = Salvar e seguir
save-mark = Salvar a nota
skip = Pular
mark-keys = Enter salva. No comentário, use Ctrl+Enter.
is-unfinished = Este estudante não concluiu. Salvar uma nota também encerra a tentativa.
end-and-mark = Encerrar a tentativa e salvar
end-and-mark-question = { $name } não concluiu. Salvar a nota entrega a conversa como está, e nada mais poderá ser acrescentado.
takes-a-mark = Digite uma nota de 0 a { $most }, com até duas casas decimais.
mark-saved = Nota { $mark } salva para { $name }.
change-it = Alterar
not-saved = Não salva
draft-is-kept = Ainda não foi salva. Este navegador guarda o que você digitou.
given-by =
    .participation = pela participação
    .teacher = dada por um professor
given-for-another = por outra tentativa
take-back = Retirar a nota
take-back-question = A nota de { $name } é removida, aqui e no livro de notas.
mark-taken-back = A nota foi retirada.
nobody-left = Não falta dar nota a ninguém
marks-go-to-moodle = As notas vão sozinhas para o livro de notas do Moodle.
not-finished-yet =
    { $count ->
        [1] 1 estudante não concluiu.
       *[other] { $count } estudantes não concluíram.
    }
back-to-class = Voltar à turma
marks-wait =
    { $count ->
        [1] 1 nota espera por você.
       *[other] { $count } notas esperam por você.
    }
why-they-wait = A IA não viu uma tentativa real em nenhuma das mensagens. Aceitar dá a nota máxima.
why-it-waits = Esta nota espera por você, porque a IA não viu uma tentativa real em nenhuma destas mensagens.
waits-for-you = Espera por você
accept-all = Aceitar todas
read-them = Ler e dar nota
accepted =
    { $count ->
        [1] 1 estudante recebeu a nota máxima.
       *[other] { $count } estudantes receberam a nota máxima.
    }

## Insights

projector-view = Modo projetor
leave-projector = Sair do modo projetor
something-waits = Há um aviso para o professor fora deste modo.
names-are-hidden = O modo projetor não mostra nomes.
nobody-has-written = Ninguém escreveu ainda. O que a turma pensa aparece aqui à medida que escrevem.
student-count =
    { $count ->
        [1] 1 estudante
       *[other] { $count } estudantes
    }
began-and-ended = Onde começaram e onde terminaram
ends =
    .first = No início
    .last = No fim
journey = { $first } → { $last }
picture-of-journeys = Faixas que vão da primeira à última resposta dos estudantes. A lista depois desta figura traz os mesmos números.
in-words = Em lista
misconceptions = Equívocos mais comuns
no-misconceptions = Nenhum equívoco foi encontrado.
is-grouping = A IA está juntando os que querem dizer o mesmo, então estas contagens ainda podem mudar.
still-hold =
    { $count ->
        [0] ninguém mais pensa assim
        [1] 1 ainda pensa assim
       *[other] { $count } ainda pensam assim
    }
still-holds = Ainda pensa assim
let-it-go = Não está na última resposta
show-more = Mostrar mais ({ $count })
show-fewer = Mostrar menos
outcome-names =
    .moved = Com avanço
    .knew = Com a resposta desde o início
    .stuck = Sem avanço
    .no_attempt = Sem tentativa
    .just_begun = No começo
    .undiagnosed = Sem leitura
outcome-hints =
    .moved = A última resposta é melhor que a primeira.
    .stuck = Tentaram, mas não avançaram.
    .no_attempt = Nenhuma mensagem tentou responder.
undiagnosed =
    { $count ->
        [1] 1 estudante está sem leitura e não entra nos outros números.
       *[other] { $count } estudantes estão sem leitura e não entram nos outros números.
    }
why-undiagnosed = A IA não fez nenhuma leitura confiável, ou outro tutor conduziu a conversa.
first-and-last = Primeira e última resposta
first-answer = Primeira resposta
last-answer = Última resposta
no-later-answer = Não há resposta posterior.
not-quoted = Não é citada aqui.
each-students-research = A pesquisa de cada estudante
who-has-what = Estudantes que têm cada documento
documents-are-a-models = Uma IA redigiu estes documentos com cada estudante e listou o que falta nos artigos. Os números dizem quantos estudantes têm cada um.
no-research-question = Ainda sem questão de pesquisa.
no-article = Ainda sem artigo.
article-lacks = Falta no artigo:
article-is-whole = O artigo tem todas as partes.

## Students and deliveries

students = Estudantes
trials = Simulações
search = Buscar estudante
nobody-yet = Os estudantes aparecem aqui quando abrem a atividade.
nobody-yet-in-groups = Os estudantes dos seus grupos aparecem aqui quando abrem a atividade.
nobody-found = Ninguém tem esse nome.
flags-prove-nothing = As sinalizações são estimativas de um detector automático. Podem estar erradas, não provam nada e não mudam nenhuma nota.
name = Nome
progress = Andamento
delivery = Entrega
last-active = Última atividade
left-unfinished = Parou no meio
finished = Concluiu
destinations =
    .moodle = Moodle
    .webhook = Webhook
    .folder = Arquivo
    .lti_score = Livro de notas
deliveries =
    .pending = esperando
    .processing = enviando
    .failed = tentando de novo
    .delivered = entregue
    .dead = falhou
    .cancelled = cancelada
was-set-aside = O estudante foi autorizado a recomeçar. Esta tentativa fica guardada.
topic = Ponto de partida (opcional)
from-description = Esta pergunta é a descrição da atividade. O Moodle a envia como texto simples, então expoentes, índices e imagens se perdem: x² chega como x2. Confira e corrija aqui.
until-chosen = Até você escolher, os estudantes veem que a atividade não está pronta.
correct-it = Corrigir
guidance-hint = A idade dos estudantes, e o que destacar ou evitar. Não inclua a resposta: a IA lê isto ao escrever para os estudantes.
misconceptions-hint = Um por linha. Quando um estudante parecer ter um deles, você o vê com as suas próprias palavras.
filtered = Barrada por um filtro
distrust =
    .untested = A IA da escola ainda não foi testada na avaliação de respostas.
    .failed = A IA da escola não passou no teste do Organizer para avaliar respostas.
    .ignored = Sua escola decidiu não confiar na IA para avaliar respostas.
without-diagnoses = Por isso ela não diz a nenhum estudante se ele acertou ou errou, e você não vê as leituras dela sobre as respostas.
