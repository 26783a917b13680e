## LTI

launch-refused = Não foi possível abrir a atividade
launch-lacks = Abra a atividade de novo pelo seu curso. Se esta página voltar, avise à administração do Moodle que o pedido não traz um "{ $name }" utilizável.
launch-by-platform = Entre no Moodle e abra a atividade de novo pelo seu curso. O erro que veio no lugar do acesso foi "{ $said }".
launch-message-type = Abra a atividade pela página do seu curso. O Organizer não aceita pedidos do tipo "{ $kind }".
launch-algorithm = Abra a atividade de novo pelo seu curso. Se esta página voltar, avise à administração do Moodle que o acesso precisa ser assinado com o algoritmo RS256.
launch-issuer = O Organizer não conhece o emissor "{ $issuer }". Peça à administração do Moodle que o registre, com um endereço de `organizer lti invite`.
launch-audience = Este acesso é destinado ao ID de cliente "{ $id }", que não é o do Organizer. Peça à administração do Moodle que compare o ID de cliente da ferramenta com `organizer lti list`.
launch-deployment = O Organizer não conhece a implantação "{ $id }". Peça à administração do Moodle que a adicione, com `organizer lti add`.
launch-no-keys = O Organizer não conseguiu buscar as chaves do Moodle para verificar este acesso. Abra a atividade de novo em um minuto. Se esta página voltar, mostre-a à administração do Moodle.
launch-signature = A assinatura do acesso não é a do Moodle. Abra a atividade de novo pelo seu curso. Se esta página voltar, peça à administração do Moodle que confira a URL de chaves em `organizer lti list --json`.
launch-expired = O acesso expirou. Abra a atividade de novo pelo seu curso. Se esta página voltar, peça à administração do Moodle que confira os relógios dos dois servidores.
launch-nonce = Este acesso não começou aqui, ou começou há tempo demais. Abra a atividade de novo pelo seu curso.
launch-replayed = Este acesso já foi usado. Abra a atividade de novo pelo seu curso: nada do que você escreveu se perdeu.
launch-role = Seu papel neste curso não permite isso. Estudantes participam de uma atividade, e professores a preparam. Se o seu papel estiver errado, fale com seus professores.
launch-too-early = Esta atividade ainda não está pronta
launch-ask-teacher = A pergunta ainda não foi definida ou escolhida. Volte mais tarde ou avise seus professores.
launch-no-cookie = Seu navegador bloqueou um cookie
launch-use-window = O Organizer precisa de um para saber que foi você quem abriu a atividade. Em uma janela própria, isso costuma funcionar. Se esta página aparecer lá também, permita cookies para este site.
launch-allow-cookies = O Organizer precisa de um para saber que foi você quem veio. Permita cookies para este site e tente de novo. Ou salve a atividade sem selecionar conteúdo, abra-a e defina a pergunta lá.
launch-open-window = Abrir em uma nova janela
register-description = Uma conversa com um tutor de IA, que os professores podem ler depois.
register-title = Este endereço é para o Moodle
register-how = Com uma conta de administração, abra Administração do site > Plugins > Módulos de atividades > Ferramenta externa > Gerenciar ferramentas. Cole este endereço como URL da ferramenta e escolha Adicionar LTI Advantage.
register-done = O Organizer está registrado
register-next = Faltam dois passos, no cartão do Organizer na lista de ferramentas. Escolha Ativar. Depois abra as configurações dele e ajuste "Uso da configuração da ferramenta" para mostrá-lo no seletor de atividades.
register-but = Uma coisa ainda não funciona, e sem ela não é possível adicionar atividades. `organizer doctor` a testa de novo.
register-close = Continuar
register-refused = O Organizer não foi registrado
register-invitation-ended = Este endereço já foi usado, expirou ou está incompleto. `organizer lti invite` cria um novo.
register-failed = O endereço continua válido. Corrija a causa e cole-o de novo.
register-lacks = A plataforma não informou um "{ $name }" utilizável. `organizer lti add` registra uma à mão.
register-other-issuer = A configuração da plataforma cita um emissor em um endereço diferente do dela.
score-comment = Nota máxima pela participação. O que você disse não foi avaliado.
platform-unknown = Nenhuma plataforma tem esse emissor e esse ID de cliente. `organizer lti list` as mostra.
lti-invited = No Moodle, cole-o em Administração do site > Plugins > Módulos de atividades > Ferramenta externa > Gerenciar ferramentas e escolha Adicionar LTI Advantage. Ele vale uma vez, por { $days } dias, para quem o tiver.
lti-added = { $issuer } pode abrir o Organizer. Nas configurações da ferramenta, informe:
lti-launch-url = URL da ferramenta, de redirecionamento e de seleção de conteúdo
lti-login-url = URL de início de login
lti-keys-url = Conjunto de chaves públicas
lti-removed = Essa plataforma não pode mais abrir o Organizer. As sessões dela continuam guardadas.
lti-warning = Aviso: { $words }
lti-no-public-url = public_url não está definido, então os navegadores são enviados a { $root }. Defina-o com o endereço pelo qual os estudantes acessam este servidor.
lti-public-url-is-plain = public_url usa HTTP simples. Qualquer pessoa na rede pode ler o que os estudantes escrevem, e um Moodle em HTTPS não mostrará a atividade.
lti-platform-is-plain = { $issuer } é acessado por HTTP simples. Qualquer pessoa na rede entre os dois poderia forjar um acesso. Fora de um teste, use HTTPS.
members-no-token = { $site } não deixa o Organizer ler os participantes de um curso, então quem deixa de lecionar continua conectado. Nas configurações da ferramenta, em Serviços, ajuste "IMS LTI Names and Role Provisioning" para usar o serviço.
doctor-lti-no-groups = Nenhum acesso vindo de { $issuer } informou os grupos da pessoa, então assistentes veem todos os estudantes. Nas configurações da ferramenta, inclua o parâmetro personalizado organizer_groups=$Moodle.Person.userGroupIds e depois clique em Selecionar conteúdo nas configurações de qualquer atividade. Não é preciso salvar.

## Activities

activity-not-found = Essa atividade não existe.
activity-changed = Outra pessoa salvou esta atividade nesse meio-tempo. Leia a versão dela e salve de novo.
activity-has-closed = Esta atividade foi encerrada e não aceita novas mensagens.
activity-is-open = Esta atividade não foi encerrada, então o estudante pode trabalhar normalmente.
student-not-in-class = Esse estudante não está nesta turma.
message-not-found = O estudante não tem mensagem nesse turno.
mark-needs-launch = Só uma sessão iniciada em uma atividade pode ter nota.
mark-needs-end = O estudante não terminou. Encerre a sessão antes de dar a nota.
trial-has-no-mark = Um teste não recebe nota.
mark-not-given = Esta pessoa ainda não tem nota.
marks-are-off = Esta atividade não dá nota.
restart-needs-launch = Só uma sessão que começou em uma atividade pode ser recomeçada.

## The class as a spreadsheet

class-csv-name = Nome
class-csv-user = ID de usuário no Moodle
class-csv-email = E-mail
class-csv-progress = Andamento
class-csv-mark = Nota
class-csv-messages = Mensagens escritas
class-csv-words = Palavras escritas
class-csv-opened = Aberta em (horário de { $zone })
class-csv-finished = Concluída em (horário de { $zone })
class-csv-ended-by = Encerrada por
class-csv-question = Pergunta
class-csv-ai-probability = Estimativa de IA do detector (0 a 1)
class-csv-flags = Sinais do detector
class-csv-earlier-attempt = Tentativa anterior
class-csv-only-opened = Abriu
class-csv-in-progress = Em andamento
class-csv-left-unfinished = Não concluiu
class-csv-has-finished = Concluiu
class-csv-by-last-turn = Último turno
class-csv-by-student = Estudante
class-csv-by-teacher = Professor
class-csv-by-school = Sistema da escola
class-csv-max-mark = Nota máxima
class-csv-comment = Comentário
class-csv-first-understanding = Compreensão inicial (leitura da IA)
class-csv-last-understanding = Compreensão final (leitura da IA)
class-csv-correct = Tem a resposta
class-csv-partial = Tem parte dela
class-csv-misconception = Concepção equivocada
class-csv-no-attempt = Sem tentativa
class-csv-not-started = Não começou
class-csv-by-closing-time = O horário de encerramento
