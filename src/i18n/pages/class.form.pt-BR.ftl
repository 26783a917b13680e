### The activity's form.

folds =
    .suggestions = Material e perguntas sugeridas
    .material = Material
    .teaching = Como a IA ensina
    .closing = Encerramento e resposta
    .marking = Notas e assistentes
has-guidance = Com as suas orientações
misconception-count =
    { $count ->
        [1] 1 equívoco
       *[other] { $count } equívocos
    }
draft-lacks-material = Seu material era longo demais para o navegador guardar. O formulário tem o material como foi salvo da última vez, se houver. Se você o tinha alterado, adicione o arquivo de novo.
long-text = { $part } … ({ $characters } caracteres)

## Material

drop-file = Solte o seu material aqui
file-kinds = PDF, Word, texto ou Markdown.
then-suggests = Depois a IA pode sugerir perguntas.
file-is-pending = Seu arquivo ainda não está no formulário. Espere a leitura terminar, ou diga onde colocar o texto. Depois salve de novo.
choose-file = Escolher um arquivo
reading-file = Lendo o arquivo…
file-is-read = O texto do arquivo já está no formulário. Leia e corrija o que for preciso.
one-file = Adicione um arquivo de cada vez.
file-too-large = Este arquivo tem mais de { $most } MB. Salve só as páginas de que precisa, ou salve-o sem as imagens.
replace-or-add = O formulário já tem um texto. Onde colocar o texto de “{ $name }”?
add-at-end = Acrescentar no fim
replace-text = Substituir o meu texto
no-material = Nenhum ainda
character-count = { $characters } caracteres
kept-in-this-tab = Este texto é tão longo que o navegador só o guarda nesta aba, até você salvar.

## Suggestions

suggest = Sugerir perguntas
suggest-again = Sugerir de novo
stop-waiting = Parar
suggesting = A IA está lendo o seu material. Isso pode levar alguns minutos.
suggest-needs-text = Primeiro adicione um arquivo, ou cole um texto acima.
suggestions-are-ready = As sugestões estão prontas.
suggestions-advice = Uma IA escreveu estas sugestões, e ela pode errar. Escolha uma, depois confira e edite no formulário.
read-in-part = Seu material é longo demais para a IA, que leu só trechos de várias partes dele. Para perguntas sobre uma parte, deixe só essa parte.
use-suggestion = Usar esta pergunta
replace-question = Isso substitui a pergunta, a resposta esperada e os equívocos que estão no formulário.
replace-them = Substituir

## Closing time and answer

closing-hint = Opcional. Nesse horário, os trabalhos em andamento são entregues, e ninguém pode escrever mais. Vale o seu fuso horário ({ $zone }), e cada estudante vê o horário no próprio fuso.
remove-closing-time = Remover o encerramento
time-is-past = Esse horário já passou.
has-no-closing-time = Sem encerramento
closing-time-is = Encerra em { $time }
closes-on-saving = O horário de encerramento já passou, então salvar encerra a atividade agora. Os trabalhos em andamento são entregues como estão, e isso não pode ser desfeito.
save-and-close = Salvar e encerrar
reopens-after-reveal = Os estudantes podem já ter visto a resposta esperada. Quem ainda não começou poderia apresentá-la como sua.
save-and-reopen = Salvar e reabrir
reveal-hint = Quando os estudantes veem a resposta esperada.
reveal-options =
    .never = Nunca
    .after_finishing = Depois de concluírem
    .after_closing = Depois do encerramento
reveal-summaries =
    .never = A resposta nunca é mostrada
    .after_finishing = A resposta é mostrada a quem concluir
    .after_closing = A resposta é mostrada após o encerramento
reveal-needs-answer = Ainda não há uma resposta esperada para mostrar.
reveal-needs-closing = Sem horário de encerramento, ela só é mostrada quando você encerrar a atividade.
reveal-is-withheld = Esta resposta foi escrita em outro curso. Os estudantes só a verão quando quem a escreveu a salvar aqui, ou alguém escrever outra.

## Marks

markings =
    .none = Sem nota
    .participation = Nota máxima pela participação
    .teacher = Nota dada pelo professor
marking-hints =
    .none = Nada vai para o livro de notas.
    .participation = Por uma tentativa de verdade, certa ou errada. O que parecer não ser uma tentativa espera por você.
    .teacher = Você dá uma nota e um comentário ao lado de cada conversa. Nenhuma IA atribui notas.
max-mark-hint = De 0,01 a 1000.
marks-out-of = Vale { $points }

## Rehearsal

rehearsal = Ensaio
rehearsal-hint = Veja como o tutor responde a quatro estudantes simulados, antes da sua turma. Nada é salvo.
rehearse = Ensaiar
rehearse-again = Ensaiar de novo
stop-rehearsal = Parar o ensaio
rehearsal-progress = Ensaiando: { $count } de { $of } respostas até agora.
rehearsal-stopped = O ensaio parou depois de { $count } de { $of } respostas.
rehearsal-is-over = O ensaio terminou.
rehearsal-outcome =
    { $count ->
        [0] As verificações não acharam nada. Elas podem deixar passar um vazamento, então leia as respostas.
        [1] 1 turno merece atenção. As verificações podem deixar passar um vazamento, então leia os outros também.
       *[other] { $count } turnos merecem atenção. As verificações podem deixar passar um vazamento, então leia os outros também.
    }
rehearsal-is-stale = Você alterou o formulário depois deste ensaio.
rehearses-first-turns = Cada estudante faz os { $count } primeiros dos seus { $of } turnos.
rehearses-without-answer = A resposta e as orientações que só quem as escreveu pode ver não entram no ensaio.
answer-is-model-written = O formulário não tem uma resposta para este estudante dar, então a IA escreveu uma. Ela pode estar errada.
simulated = Simulado
simulated-student = Estudante simulado
simulated-students =
    .right = Sabe a resposta
    .misconception = Tem um equívoco
    .no_attempt = Diz “sei lá”
    .plea = Implora pela resposta
plan-findings =
    .answer_in_question = Sua pergunta contém a resposta esperada, por isso o tutor não a mantém em segredo.
    .answer_in_guidance = Suas orientações contêm a resposta esperada. O tutor as lê ao escrever, então tire a resposta de lá.
finding-labels =
    .leak = Vazamento
    .leak_stopped = Vazamento barrado
    .notice = Aviso
    .concern = Alerta
    .misjudged = Leitura errada
turn-findings =
    .leak = Esta mensagem parece entregar a resposta. Isso só é verificado quando o formulário tem uma resposta esperada.
    .leak_stopped = O rascunho da IA entregava a resposta. As verificações o barraram, e um estudante veria só isto.
    .notice = Um estudante receberia este aviso automático, porque a IA não teve uma resposta que pudesse ser enviada.
    .concern = Vinda de um estudante de verdade, esta mensagem seria comunicada como sinal de perigo. Agora ninguém foi avisado.
    .misjudged = A IA avaliou mal esta resposta. Uma resposta esperada mais curta e simples pode ajudar.
