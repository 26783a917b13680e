# The same ids and arguments as en.ftl.

## Input

takes-text = { $field } aceita texto.
takes-some-text = { $field } aceita texto que não esteja vazio.
takes-shorter-text = { $field } aceita no máximo { $most } caracteres.
takes-texts = { $field } aceita uma lista de textos.
takes-count = { $field } aceita um número inteiro, a partir de 1.
takes-whole-number = { $field } aceita um número inteiro de { $least } a { $most }.
takes-probability = { $field } aceita um número de 0 a 1.
takes-one-of = { $field } aceita um destes valores: { $names }.
takes-object = { $field } aceita um objeto JSON.
takes-objects = { $field } aceita uma lista de objetos JSON.
takes-time = { $field } aceita uma data ou um horário, como 2026-03-02 ou 2026-03-02T14:30:00Z.
takes-uuid = { $field } aceita um UUID, como 0198c5de-7a3b-7c41-9e02-5b1f6d8a4c77.
takes-cursor = cursor aceita o next_cursor da página anterior.
too-large = { $field } aceita no máximo { $kib } KiB.
too-deep = { $field } aceita no máximo { $levels } níveis de objetos e listas.
key-is-the-analysts = metadata.{ $key } é um dos campos do analista. Envie-o com SaveMessage::analysis.
too-many-values = body aceita no máximo { $most } valores JSON.
fields-disagree = { $field } e { $other } são diferentes. Envie apenas um dos dois.
not-json = A requisição não é um JSON válido, em { $field }: { $cause }.
not-unicode = { $field } não é texto Unicode. Use a codificação UTF-8.
half-a-character = { $field } não é texto Unicode: contém metade de um par substituto, como quando um emoji é cortado ao meio. Envie caracteres inteiros.
body-incomplete = O corpo não chegou inteiro. Envie a requisição de novo.
nothing-to-correct = Não há o que corrigir. Envie student (external_id, name, email) ou chapter (id, title, course_id, content).
student-id-is-fixed = student.id não pode ser alterado: uma sessão fica com o seu estudante.
backfill-needs-destination = Com backfill, destination aceita um destino ativo nas configurações: { $names }.
cancel-needs-target = Diga o que cancelar: session_id (--session), destination (--destination) ou ambos.
export-payload-differs = export_payload.conversation não é a conversa armazenada. Omita export_payload para entregar a armazenada.

## Callers

credential-missing = Envie uma chave ou um token de sessão no cabeçalho Authorization: Bearer CHAVE.
credential-unknown = Essa chave ou esse token de sessão está errado, ou foi revogado.
sign-in-ended = O acesso expirou, ou a chave dele foi revogada. Entre de novo.
websocket-only = Esta rota só aceita um websocket. Atrás de um proxy, repasse os cabeçalhos Upgrade e Connection.
role-may-not = Uma chave com o papel { $role } não pode fazer isso.
token-may-not = Um token de sessão não pode fazer isso. Ele lê a própria sessão, faz os turnos dela e salva mensagens do estudante, sem metadata.
pass-may-not = O passe de professor abre uma única atividade e não permite isso.
pass-ended = Esta página ficou aberta por tempo demais. Abra a atividade de novo pelo seu curso.
rate-limited = Um token de sessão pode gravar { $most } vezes por minuto. Aguarde e envie de novo.
origin-not-allowed = Páginas dessa origem não podem fazer esta chamada. Inclua a origem na configuração allowed_origins.
route-unknown = Essa rota não existe. /openapi.json lista todas.
method-not-allowed = Esta rota só aceita { $methods }.
key-unknown = Nenhuma chave tem esse id. `organizer key list` mostra todas.

## Sessions

session-not-found = Essa sessão não existe.
session-exists = Esse session_id pertence a outro estudante. Escolha outro ou omita-o.
session-empty = A sessão não tem mensagem do estudante, então não há o que finalizar.
restart-needs-end = A sessão não terminou. Encerre-a primeiro.
session-is-replaced = A atividade mudou desde que esta página foi aberta. Abra-a de novo pelo seu curso.
launch-ids-are-fixed = Esta sessão veio de um acesso por LTI, então o usuário e o curso do Moodle não podem ser alterados.
activity-has-no-plan = A atividade ainda não tem uma pergunta.
session-has-ended = A sessão terminou e não aceita novas mensagens. Esta fica guardada na linha do tempo.
session-not-completed = A sessão não terminou. Finalize-a primeiro.
slot-is-taken = O turno { $turn } já tem outra mensagem de { $role }, e uma mensagem nunca é editada. Esta fica guardada na linha do tempo.
turn-out-of-range = turn_number aceita um número inteiro de 1 a { $last } nesta sessão.
trial-is-not-delivered = A sessão é um ensaio, e um ensaio nunca é entregue.

## Turns

turn-is-not-next = O próximo turno da sessão é o { $next }. Esta mensagem fica guardada na linha do tempo.
turn-in-progress = O turno { $turn } ainda está sendo respondido. Espere a resposta e envie este de novo.
turn-after-the-end = A sessão terminou, por isso esta mensagem não recebe resposta. Ela está na transcrição.
turn-model-unavailable = O tutor não conseguiu responder agora. Sua mensagem está salva, e nenhum turno foi gasto. Você pode tentar de novo.
turn-model-error = O tutor não pode responder até que a escola corrija a configuração. Sua mensagem está salva, e nenhum turno foi gasto. Você pode tentar de novo depois disso.
model-not-configured = Nenhum modelo está configurado, por isso o Organizer não conduz conversas. Defina model.provider e o endereço ou a chave do modelo.
tutor-notice = (Aviso automático: o tutor não teve uma resposta que pudesse enviar. Sua mensagem está salva.) Como você explicaria seu raciocínio com outras palavras, ou com um exemplo?
tutor-notice-last = (Aviso automático: o tutor não teve uma resposta que pudesse enviar. Sua mensagem está salva.) Este foi o último turno. Reveja como seu raciocínio mudou pelo caminho.

model-unreachable = Sem resposta de { $site }: { $cause }. Confira se o servidor do modelo está no ar e se model.url está certo.
model-silent = { $site } não enviou nada por { $timeout }. Se for só lentidão, aumente model.idle_timeout.
model-timeout = O modelo não terminou em { $timeout }. Se for só lentidão, aumente model.timeout.
model-crowded = Outras chamadas ocuparam todas as vagas do modelo por { $timeout }. Aumente model.concurrency, se o servidor aguentar, ou então model.timeout.
model-busy = { $site } está ocupado ou falhando (HTTP { $status }): { $said }
model-key-refused = { $site } recusa a chave. Confira model.api_key.
model-not-there = { $site } não tem essa rota, ou não tem o modelo { $name } (HTTP { $status }). Confira model.name e model.url, que em um servidor compatível com a OpenAI costuma terminar em /v1. Ele disse: { $said }
model-context-exceeded = O contexto do modelo é menor que model.context_tokens, que é { $tokens }. Reduza esse valor ou dê mais contexto ao modelo. Ele disse: { $said }
model-refused = { $site } recusa a requisição (HTTP { $status }): { $said }
model-unreadable = A resposta de { $site } não está no protocolo do provedor. Confira model.provider e model.url.
model-incomplete = A resposta de { $site } terminou antes de estar completa. Se continuar, confira model.provider e qualquer proxy no caminho.
model-empty = A resposta do modelo não tinha texto.
model-stopped = O modelo parou com o motivo "{ $reason }".
model-cut-off = A resposta do modelo foi cortada duas vezes, a segunda em { $tokens } tokens. Um modelo que raciocina precisa de mais espaço: aumente o contexto dele e model.context_tokens.
model-not-to-schema = A resposta do modelo fugiu duas vezes do seu JSON Schema. Escolha um servidor que o imponha, ou um modelo mais forte.
model-declined = O modelo se recusou a responder.

## Research

research-notice-no-result = (Aviso automático: o trabalho que você pediu não deu um resultado utilizável, então nada foi produzido. Sua mensagem está salva.) Quer pedir de novo, talvez algo mais curto?
research-notice-artifact = (Aviso automático: o resultado está pronto entre os artefatos desta sessão, mas veio sem comentário.) Ele capta o que você quis dizer?

question-title = Pergunta de pesquisa
question-context = Contexto
question-problem = Problema
question-contribution = Contribuição
question-elements = Elementos { $framework }

method-title = Verificação do método
method-approved = A hipótese está aprovada.
method-needs-refinement = A hipótese precisa de refinamento.
method-rejected = A hipótese foi rejeitada: como está, não pode ser testada.
method-hypothesis = Hipótese
method-improvements = Melhorias
method-testability = Testabilidade
method-falsifiability = Falseabilidade
method-specificity = Especificidade
method-operationalisation = Operacionalização

literature-title = Literatura
literature-supporting = A favor
literature-opposing = Contra
literature-works = Trabalhos que o OpenAlex encontrou para "{ $keywords }"
work-retracted = (retratado)
source-left-out = (Omitido, pois citava uma fonte que nenhuma busca devolveu.)
search-empty = A busca de literatura não encontrou nenhum trabalho para "{ $keywords }". Isso não mostra que não existam: outras palavras podem encontrar algum.
search-failed = A busca de literatura falhou, por isso não trouxe fontes. Você pode pedi-la de novo mais tarde.
search-rate-limited = A busca de literatura atingiu o limite de uso, por isso não trouxe fontes. Você pode pedi-la de novo mais tarde.

article-untitled = Artigo
article-references = Referências
article-missing = O que ainda falta
article-objections = Objeções em aberto ao método
article-lacks-text = O texto do artigo.
article-lacks-question = Uma pergunta de pesquisa estruturada.
article-lacks-method = Uma verificação do método, para a pergunta como está agora.
article-lacks-literature = Literatura vinda de uma busca.

literature-off = literature.url está vazio, por isso nada é buscado.
literature-unreachable = Sem resposta de { $site }: { $cause }. Confira literature.url e se este servidor pode acessá-lo.
literature-unreadable = A resposta de { $site } não é a do OpenAlex. Confira literature.url.
literature-limited = { $site } não permite mais buscas por enquanto. Uma literature.api_key permite mais por dia.
literature-refused = { $site } respondeu HTTP { $status }. Confira literature.api_key e literature.url.

done-create-session = Sessão pronta
done-save-message = Mensagem salva
done-finalize-session = Sessão finalizada
done-export-to-moodle = Sessão entregue ao Moodle
done-retry-export = Entregas com falha postas na fila de novo
done-get-session-status = Sessão encontrada

## The queue

moodle-not-configured = Nenhum Moodle está configurado. Defina moodle.url e moodle.token.
export-in-progress = Uma tentativa de entrega desta sessão está em andamento ou prestes a começar. Tente de novo em instantes.
export-cancelled = Um administrador cancelou esta entrega. Um reenvio (replay) feito por um administrador a reinicia.
export-given-up = Esta entrega foi abandonada após as tentativas que falharam. Resolva a causa em last_error e peça a um administrador que a reenvie (replay).
export-interrupted = A tentativa foi interrompida. A entrega continua na fila.
export-paused = As entregas ao Moodle estão pausadas. Esta segue quando um administrador as retomar.
export-held = O Moodle está fora do ar ou recusa o Organizer, então as entregas estão retidas. Esta segue sozinha quando ele voltar.
export-must-wait = A entrega aguarda uma mensagem atrasada do estudante, ou a confirmação de uma gravação anterior. Depois segue sozinha.

## The server

overloaded = O Organizer tem mais trabalho em espera do que comporta. Nada foi gravado; envie de novo em instantes.
stopped = O Organizer está parando, ou uma parte dele parou. Envie a requisição de novo.
internal = Algo deu errado no Organizer. A causa está no log.
actor-down = Um dos atores do Organizer não está em execução. Se isso continuar, reinicie o processo.
needs-actix-system = O Organizer deve ser iniciado dentro de um System do actix, como o de #[actix::main].
cannot-listen = Não foi possível escutar em { $address }: { $cause }. Encerre o programa que ocupa a porta ou altere a configuração listen.
data-dir-unusable = Não foi possível usar a pasta { $folder }: { $cause }. Permita a gravação nela ou altere a configuração data_dir.
database-unavailable = O banco de dados não respondeu. Envie a requisição de novo: repetir é seguro.
database-cannot-open = Não foi possível abrir o banco de dados { $database }: { $cause }
database-needs-tls = database_url exige TLS, e esta compilação não tem. Compile o Organizer com --features postgres-tls.
database-is-newer = Uma versão mais nova do Organizer gravou este banco de dados. Use essa versão ou uma posterior.
database-is-older = Uma versão anterior do Organizer gravou este banco de dados. Inicie uma vez o servidor desta versão, que o atualiza.

## Failed deliveries

export-lease-expired = O nó que fez esta tentativa não deu retorno: foi encerrado ou perdeu o banco de dados. A próxima tentativa assume.
export-panicked = A tentativa encontrou uma falha no Organizer. A causa está no log.
export-started-late = O banco de dados consumiu todo o tempo desta tentativa, então nada foi enviado. Se continuar, verifique o banco de dados ou aumente export.timeout.
folder-unwritable = Não foi possível gravar em { $folder }: { $cause }. Libere espaço, permita a gravação na pasta ou altere export.folder.
tls-no-roots = Esta máquina não tem certificados raiz, então { $site } não pode ser verificado. Instale o pacote ca-certificates, ou aponte SSL_CERT_FILE para um arquivo PEM com a CA do site, e reinicie o Organizer.
tls-untrusted = O certificado de { $site } não é confiável: { $cause }. Para uma CA privada, aponte SSL_CERT_FILE para o arquivo PEM dela e reinicie o Organizer; caso contrário, renove o certificado do site.
moodle-unreachable = Não foi possível conectar a { $site }: { $cause }. Verifique se o Moodle está no ar e se moodle.url está correto.
moodle-cut-off = A conexão com { $site } caiu antes de uma resposta completa: { $cause }. Se continuar, verifique o servidor web do Moodle e qualquer proxy à frente dele.
moodle-timeout = O Moodle não concluiu em { $timeout }. Se ele só estiver lento, aumente export.timeout.
moodle-is-another-site = Esta sessão veio de um site diferente de moodle.url, então não recebe anotação lá.
platform-unreachable = Não foi possível acessar { $site }: { $cause }. Verifique se o site está no ar e se o servidor do Organizer consegue acessá-lo.
platform-unexpected = { $site } respondeu com HTTP { $status }, e não como o LTI prescreve. Ele pode estar em manutenção.
platform-silent = { $site } não respondeu a tempo.
score-no-line-item = A atividade não tem um item no livro de notas. Nas configurações dela no Moodle, permita que o Organizer adicione notas. Depois abra-a, escolha Editar e salve.
score-not-a-student = O livro de notas não aceita nota para esta pessoa: ela não é estudante do curso. Inscreva-a como estudante. Depois abra a atividade, escolha Editar e salve.
score-no-platform = { $site } não está mais registrado. Registre-o de novo, abra a atividade uma vez e reenvie a nota.
score-no-token = { $site } não autoriza o Organizer a enviar notas (HTTP { $status }). Verifique se a ferramenta continua lá, com a sincronização de notas ligada, e se o Moodle consegue buscar o /lti/jwks do Organizer. Por padrão, ele não busca nada em endereços privados nem em portas além de 80 e 443.
score-not-allowed = O livro de notas recusa as notas do Organizer (HTTP { $status }). Nas configurações da ferramenta, em Serviços, ligue a sincronização de notas.
moodle-maintenance = O Moodle está em manutenção ou em atualização. As entregas continuam quando o administrador dele terminar. ({ $said })
moodle-database-down = O Moodle não alcança o próprio banco de dados. O administrador dele precisa restabelecê-lo. ({ $said })
moodle-busy = O Moodle respondeu HTTP { $status }: está em manutenção ou sobrecarregado. As entregas continuam quando ele voltar.
moodle-server-error = { $site } respondeu HTTP { $status }. Verifique os logs do servidor web do Moodle e de qualquer proxy à frente dele.
moodle-not-there = { $site } não tem serviço web (HTTP { $status }). Defina moodle.url como o endereço da página inicial do Moodle.
moodle-redirected = { $site } redireciona para { $location }, e um token nunca segue um redirecionamento. Defina moodle.url como o endereço do próprio Moodle, o wwwroot.
moodle-form-lost = A requisição chegou a { $site } sem o formulário. Verifique se moodle.url é o endereço do próprio Moodle e se nenhum proxy descarta o corpo.
moodle-reply-unexpected = A resposta de { $site } não é a de um serviço web do Moodle. Verifique moodle.url, qualquer página de login ou proxy à frente do Moodle, e se o PHP não exibe erros. ({ $said })
moodle-services-off = O Moodle respondeu HTTP { $status }. Na administração do site, habilite os serviços web e o protocolo REST.
moodle-token-invalid = O Moodle não conhece o token, ou ele expirou. Crie um em "Gerenciar tokens" e defina moodle.token. ({ $said })
moodle-access-denied = O Moodle recusa { $function } a este token. Verifique se o serviço externo está habilitado e lista essa função, se o token não expirou e permite o endereço desta máquina, e se o usuário dele está autorizado e tem webservice/rest:use. ({ $said })
moodle-account-inactive = A conta do usuário do token está suspensa, não confirmada ou excluída. Ative-a no Moodle. ({ $said })
moodle-profile-incomplete = O usuário do token tem o perfil incompleto. Preencha os campos obrigatórios no Moodle. ({ $said })
moodle-policy-not-accepted = O usuário do token não aceitou a política do site. Entre uma vez no Moodle com esse usuário e aceite-a. ({ $said })
moodle-notes-off = As anotações estão desativadas no Moodle. Habilite-as nas opções avançadas do site. ({ $said })
moodle-capability-missing = Falta ao usuário do token uma permissão para { $function }. Para anotações, o papel dele precisa de moodle/notes:manage e moodle/notes:view. ({ $said })
moodle-function-unknown = O Moodle não tem a função { $function }, ou um registro de que ela precisa. Verifique moodle.function e se o plugin está instalado. ({ $said })
moodle-function-unconfirmed = { $function } não respondeu com success: true. Verifique o log desse plugin. ({ $said })
moodle-exception = O Moodle falhou em { $function }. A causa está no log dele. ({ $said })
moodle-user-missing = Uma anotação no Moodle precisa de student.external_id, o { $field } do estudante no Moodle. Corrija a sessão e, se ela já terminou, reenvie-a (replay).
moodle-user-not-a-number = student.external_id é "{ $user }", mas moodle.user_field é id, que é um número. Corrija a sessão ou a configuração e, se a sessão já terminou, reenvie-a (replay).
moodle-course-missing = Uma anotação no Moodle precisa de chapter.course_id, o número do curso. Corrija a sessão e, se ela já terminou, reenvie-a (replay).
moodle-course-not-a-number = chapter.course_id é "{ $course }", mas uma anotação no Moodle precisa do número que está no endereço do curso. Corrija a sessão e, se ela já terminou, reenvie-a (replay).
moodle-user-unknown = O Moodle não mostra nenhum usuário com o { $field } "{ $user }". Corrija student.external_id; ou, se ele estiver certo, dê ao usuário do token as permissões moodle/user:viewdetails, moodle/user:viewalldetails e, para e-mail, moodle/site:viewuseridentity. Depois reenvie (replay).
moodle-user-ambiguous = Vários usuários do Moodle têm o { $field } "{ $user }". Torne-o único no Moodle e reenvie (replay).
moodle-not-enrolled = O Moodle não mostra o usuário { $user } no curso { $course }. Inscreva o estudante, torne o curso visível se estiver oculto, ou corrija a sessão; ou, se tudo estiver certo, dê ao usuário do token moodle/course:view, moodle/course:viewparticipants, moodle/user:viewdetails e moodle/site:accessallgroups. Depois reenvie (replay).
moodle-course-closed = O usuário do token não consegue entrar neste curso. Dê a ele moodle/course:view e, para um curso oculto, moodle/course:viewhiddencourses. Depois reenvie (replay). ({ $said })
moodle-record-unknown = O Moodle não conhece esse usuário ou esse curso. Corrija student.external_id ou chapter.course_id e reenvie (replay). ({ $said })
moodle-parameter-refused = O Moodle recusou um valor enviado a { $function }. Confira student.external_id com moodle.user_field, corrija a sessão e reenvie (replay). ({ $said })
moodle-document-refused = { $function } recusou o documento desta sessão. Verifique se ela aceita um único parâmetro de texto bruto, session_data, e reenvie (replay). ({ $said })
moodle-note-refused = O Moodle não aceitou a anotação. Confira o usuário e o curso da sessão, corrija-a e reenvie (replay). ({ $said })
moodle-too-large = A transcrição tem { $kib } KiB, mais do que o servidor do Moodle aceita. Aumente o post_max_size do PHP e o limite de qualquer proxy, e reenvie (replay).
moodle-functions-missing = Falta { $functions } ao serviço do token. No Moodle, abra "Serviços externos" e inclua isso em "Funções".
webhook-unreachable = Sem resposta de { $site }: { $cause }. Verifique se o receptor está no ar e se { $setting } está correto.
webhook-timeout = { $site } não respondeu em { $timeout }. Verifique o receptor: ele deve responder primeiro e trabalhar depois.
webhook-not-there = { $site } respondeu HTTP { $status }. Defina { $setting } como o endereço exato do receptor: nenhum redirecionamento é seguido.
webhook-not-trusted = { $site } respondeu HTTP { $status }. Verifique se o receptor tem o mesmo segredo que o Organizer e se os dois relógios estão certos.
webhook-refused = { $site } não aceita este documento (HTTP { $status }). Veja o motivo no log do receptor, resolva-o e reenvie (replay).
webhook-server-error = { $site } respondeu HTTP { $status }. A causa está no log do receptor.
analyst-unreachable = Sem resposta do analista em { $site }: { $cause }. Confira se ele está no ar e se analyst.url está certo.
analyst-timeout = O analista em { $site } não respondeu em { $timeout }. Se for só lentidão, aumente analyst.timeout.
analyst-refused = O analista em { $site } respondeu HTTP { $status }. Confira analyst.url e o log do analista.
analyst-unreadable = As observações do analista em { $site } não podem ser guardadas: { $cause }
analyst-empty = O analista em { $site } deve responder um objeto JSON com ao menos um de ai_probability, ai_verdict, ai_confidence, flags e metrics.
analyst-not-awaited = O Organizer estava parando ou sobrecarregado, e não esperou o analista.

## Transcripts

sheet-title-socratic = Sessão de tutoria: { $student }
sheet-title-research = Sessão de pesquisa: { $student }
sheet-chapter = Capítulo
sheet-started = Início
sheet-duration = Duração
sheet-not-ended = não terminou
sheet-words = Palavras
sheet-word-counts = estudante { $student }, tutor { $tutor }
sheet-response-time = Tempo médio de resposta
sheet-question = Pergunta
sheet-turn = Turno { $turn }
sheet-version = Versão { $version }, do turno { $turn }. Escrita por um modelo, a partir da conversa.
sheet-student = Estudante
sheet-tutor = Tutor
sheet-no-message = sem mensagem
sheet-findings = Observações do analista
sheet-mean-probability = Probabilidade média de escrita por IA
sheet-flags = Sinalizações
sheet-no-flags = nenhuma
sheet-caveat = São estimativas de um detector automático. Podem estar erradas e não provam nada.
sheet-finding = Analista: { $finding }
sheet-probability = probabilidade de IA { $percent }
sheet-verdict = veredito { $verdict }
sheet-confidence = confiança { $confidence }
sheet-flagged = sinalizações { $flags }
sheet-footer = Sessão { $session } do Organizer. Horários em { $zone }.

## Settings

settings-not-toml = { $file } não é um TOML válido na linha { $line }: { $cause }
file-unreadable = Não foi possível ler { $file }: { $cause }
model-needs-key-or-url = model.provider está definido, então model.api_key também precisa estar (para a Anthropic, ANTHROPIC_API_KEY serve), ou model.url para um servidor próprio.
takes-api-key = { $field } aceita caracteres ASCII, sem espaços.
takes-temperature = { $field } aceita um número de 0 a 2.
setting-unknown = { $field } não é uma configuração. `organizer config` lista todas.
setting-misspelt = { $field } não é uma configuração. Você quis dizer { $closest }?
setting-needs-another = { $given } está definido, então { $missing } também precisa estar.
takes-duration = { $field } aceita uma duração com a unidade, como "200ms", "30s", "5m" ou "7d", de até dez anos.
takes-address = { $field } aceita um host e uma porta, como "127.0.0.1:8080".
takes-url = { $field } aceita um endereço que comece com https:// ou http://, sem senha nem parâmetros.
takes-webhook-url = { $field } aceita um endereço que comece com https:// ou http://, sem usuário, senha nem #.
takes-webhook-secret = { $field } aceita "whsec_" seguido de base64. `echo whsec_$(openssl rand -base64 32)` cria um.
takes-smtp-url = { $field } aceita um endereço como "smtps://usuario:senha@mail.example.edu", ou "smtp://usuario:senha@mail.example.edu?tls=required" para STARTTLS. Codifique com % os caracteres especiais do usuário e da senha.
takes-email = { $field } aceita endereços de e-mail, como "ti@example.edu" ou "Organizer <organizer@example.edu>".
takes-origins = { $field } aceita uma lista de origens sem caminho, como "https://chat.example.edu".
takes-database-url = { $field } aceita um endereço que comece com postgres://. Para o SQLite, não o defina.
takes-timezone = { $field } aceita um fuso horário, como "America/Sao_Paulo" ou "UTC".
takes-key = { $field } aceita pelo menos { $least } caracteres ASCII, sem espaços.

meaning-listen = O endereço e a porta da API HTTP.
meaning-data-dir = A pasta de organizer.db, admin.key e exports/.
meaning-locale = O idioma, quando nem a requisição nem a sessão indicam um: en ou pt-BR.
meaning-timezone = O fuso horário das transcrições para leitura.
meaning-allowed-origins = As origens cujas páginas podem chamar a API de um navegador.
meaning-database-url = Um endereço do PostgreSQL. Sem ele, o Organizer usa o SQLite em data_dir.
meaning-public-url = O endereço pelo qual navegadores e o Moodle chegam a este servidor. Os links dos estudantes, o LTI e os alertas o usam.
meaning-admin-key = Uma chave de administrador. Sem ela, a primeira inicialização cria uma e a grava em admin.key.
meaning-sessions-max-turns = Os turnos de uma sessão socrática que não indica os seus.
meaning-sessions-abandon-after = Quanto tempo uma sessão socrática pode ficar parada antes de ser abandonada.
meaning-sessions-abandon-research-after = Quanto tempo uma sessão de pesquisa pode ficar parada antes de ser abandonada.
meaning-export-retry-delays = A espera após cada tentativa que falha. A última se repete.
meaning-export-alert-after = Com este número de falhas de uma entrega, um alerta é emitido.
meaning-export-give-up-after = Com este número de falhas, uma entrega é abandonada.
meaning-export-max-age = Uma entrega que ainda falha com esta idade é abandonada.
meaning-export-timeout = O limite de uma tentativa inteira.
meaning-export-concurrency = Tentativas simultâneas, por destino, em cada nó.
meaning-export-folder = Uma pasta que recebe todas as transcrições. Sem ela, exports/ recebe as que não têm outro destino.
meaning-moodle-url = O endereço da página inicial do Moodle.
meaning-moodle-token = O token do serviço web do Moodle.
meaning-moodle-user-field = O campo do Moodle que student.external_id contém: id, idnumber, username ou email.
meaning-moodle-function = Uma função de serviço web que recebe o JSON, no lugar de uma anotação de curso.
meaning-webhook-url = Um endereço que recebe todas as transcrições, em JSON assinado.
meaning-webhook-secret = O segredo Standard Webhooks que as assina. Com vários, separados por espaços, cada um assina.
meaning-alerts-webhook-url = Um endereço que recebe cada alerta em JSON, como o webhook de entrada de um chat.
meaning-alerts-smtp-url = O servidor de e-mail que envia os alertas.
meaning-alerts-email-from = O remetente dos e-mails de alerta.
meaning-alerts-email-to = Quem recebe os e-mails de alerta.
meaning-model-provider = O protocolo do modelo: anthropic, ou openai para qualquer servidor compatível com a OpenAI. Sem ele, o Organizer não conduz conversas.
meaning-model-url = O servidor do modelo. Sem ele, o serviço do próprio provedor.
meaning-model-name = O modelo. Para anthropic, claude-sonnet-5-5 se não for definido.
meaning-model-api-key = A chave do servidor do modelo.
meaning-model-timeout = O limite de um turno inteiro.
meaning-model-idle-timeout = O silêncio após o qual uma chamada é repetida. Sem ele, metade de model.timeout, e no mínimo um minuto.
meaning-model-concurrency = Chamadas simultâneas ao modelo, em cada nó.
meaning-model-context-tokens = O contexto do modelo. Sem ele, 100000 no serviço do próprio provedor e 4096 nos demais.
meaning-model-temperature = A liberdade do modelo ao escolher palavras. Sem ela, nenhuma é enviada, como exigem os modelos hospedados recentes.
meaning-analyst-url = Um detector de IA externo, que recebe a mensagem do estudante em cada turno que o Organizer conduz.
meaning-analyst-timeout = O limite para a resposta do analista.
meaning-orchestrator-prompts-dir = Uma pasta cujos arquivos substituem os prompts embutidos de mesmo nome.
meaning-orchestrator-delegation = Na pesquisa, se um especialista atua de imediato (automatic) ou depois que o estudante concorda (ask).
meaning-literature-url = A API do OpenAlex, onde o Pesquisador busca. Vazia, nada é buscado.
meaning-literature-api-key = Uma chave do OpenAlex, que permite mais buscas por dia.

## Commands

serve-address = Endereço
serve-database = Banco de dados
serve-destination = Destino
serve-paused = { $place } (pausado)
serve-held = { $place } (retido)
serve-dashboard = Painel
serve-model = Modelo
serve-no-model = nenhum, por isso turnos são recusados
serve-admin-key = Chave de admin

key-created = Chave { $id } criada, com o papel { $role }. Guarde-a agora: ela não será exibida de novo.
key-revoked = Chave { $id } revogada.

column-id = ID
column-role = PAPEL
column-created = CRIADA
column-revoked = REVOGADA
column-name = NOME
column-session = SESSÃO
column-student = ESTUDANTE
column-chapter = CAPÍTULO
column-started = INÍCIO
column-status = ESTADO
column-destination = DESTINO
column-failures = FALHAS
column-next-attempt = PRÓXIMA TENTATIVA
column-last-error = ÚLTIMO ERRO
column-issuer = EMISSOR
column-client = ID DO CLIENTE
column-deployments = IMPLANTAÇÕES
list-is-cut = Só aparecem os { $count } itens mais recentes. --limit mostra mais.

queue-replaying = Reenviando
queue-replayed = Entregas postas na fila de novo: { $count }. Um servidor em execução as enviará.
queue-cancelling = Cancelando
queue-cancelled = Entregas canceladas: { $count }.
queue-paused = Em pausa: { $names }.
queue-none-paused = Nenhum destino está em pausa.
queue-waits-for-settings = não configurado
queue-waits-for-resume = em pausa
queue-waits-for-recovery = retida

session-facts = Estado: { $status }. Estudante: { $student }. Usuário do Moodle: { $user }. Curso do Moodle: { $course }.
session-corrected = Corrigida.
session-corrected-now-replay = Corrigida. Para enviá-la, execute: organizer queue replay --session { $session }
session-corrected-too-late = Corrigida. Mas o Moodle já tem esta transcrição, e uma correção não a move.
report-progress = Gravando sessões
report-unwritable = Não foi possível gravar o relatório: { $cause }

backup-progress = Copiando, MiB
backup-done = { $from } copiado para { $file }. Sessões: { $count }.
backup-exists = { $file } já existe, e um backup não substitui nada. Indique um arquivo novo.
backup-failed = Não foi possível gravar o backup { $file }: { $cause }. Verifique se a pasta existe, aceita gravação e tem espaço.
backup-needs-pg-dump = O banco de dados é PostgreSQL, que tem ferramenta própria: pg_dump --format=custom --file=ARQUIVO DATABASE_URL
backup-no-database = Não há banco de dados em { $file }. Execute o comando na pasta do servidor, com o mesmo --config.

erase-unknown = Nenhuma sessão tem o student.id "{ $student }". `organizer session list --search NOME` mostra o id de um estudante.
erase-would = Isto apagaria para sempre: sessões: { $sessions }, mensagens: { $messages }.
erase-needs-yes = Nada foi apagado. Acrescente --yes para apagar.
erase-progress = Apagando
erase-done = Apagado: sessões: { $sessions }, mensagens: { $messages }.
erase-done-before = Não resta nada a apagar. Os dados deste estudante foram apagados em { $time }.
erase-copies = Cópias que o Organizer não pode apagar. Guarde esta lista e apague-as lá:
erase-wiping = Regravando o banco de dados
erase-left-in-backups = Os backups anteriores ainda contêm este estudante.
erase-left-on-postgres = Os backups anteriores ainda contêm este estudante. Os arquivos do próprio PostgreSQL também podem contê-lo, até que ele reutilize o espaço ou você execute VACUUM FULL.
erase-busy = Uma entrega deste estudante ainda está em andamento. Pause a fila e execute o comando de novo.
erase-file-stays = Não foi possível remover { $file }: { $cause }. Execute o comando de novo com o usuário que roda o servidor.
erase-not-wiped = As sessões foram apagadas, mas o arquivo do banco de dados ainda pode conter o texto delas: { $cause }. É preciso espaço livre de duas vezes o tamanho do banco, e nenhuma leitura longa. Execute o comando de novo.
copy-note = { $session }: moodle, { $place }: anotação { $note }, sobre o usuário { $user } no curso { $course }
copy-score = { $session }: lti_score, { $place }: uma nota, do usuário { $user } no curso { $course }
copy-delivered = { $session }: { $destination }, { $place }
copy-not-found = { $session }: folder, { $place }: os arquivos não foram encontrados a partir daqui
copy-unconfirmed = { $session }: { $destination }, { $place }: talvez, pois uma gravação nunca foi confirmada

demo-sample = Uma conversa de exemplo. Os dois lados seguem um roteiro e passam pela API real:
demo-student = Estudante de exemplo
demo-chapter = Exemplo: as estações do ano
demo-question = Por que o verão é mais quente que o inverno?
demo-student-1 = Porque no verão a Terra fica mais perto do Sol.
demo-tutor-1 = Em janeiro é verão no Brasil e inverno no Canadá. A que distância do Sol está cada um?
demo-student-2 = À mesma distância, então não pode ser isso. É a inclinação da Terra?
demo-tutor-2 = Aponte uma lanterna direto para a mesa e depois de lado. O que acontece com a mancha de luz?
demo-student-3 = Ela se espalha e fica mais fraca. Então a metade inclinada para o Sol recebe luz mais forte e tem dias mais longos.
demo-tutor-3 = Você testou a primeira ideia e achou uma melhor. Como seriam as estações sem inclinação nenhuma?
demo-delivered =
    A sessão terminou e a transcrição foi entregue. Abra-a em um navegador:
      { $page }
demo-next-without-server = Em seguida, inicie `organizer serve` e siga "A first session" no README.
demo-next =
    O servidor roda até Ctrl-C. Abra o painel e entre com a chave que está em { $key_file }:
      http://{ $address }/admin
    Ou, em outro terminal, nesta pasta, experimente:
      curl -H "Authorization: Bearer $(cat { $key_file })" http://{ $address }/v1/sessions/{ $session }
demo-failed = A demonstração falhou: { $cause }. Apague a pasta { $folder } e tente de novo.

chat-which-question = A pergunta a discutir:
chat-lacks-moodle = O Moodle não aceitará esta transcrição sem o usuário e o curso. Comece com --user e --course, ou com --trial para não entregar nada.
chat-session = Sessão { $session }
chat-help = Digite uma mensagem e tecle Enter. /fim encerra a sessão, e /sair a deixa para depois.
chat-you = Você
chat-your-turn = Você (turno { $turn } de { $of })
chat-waiting = O tutor está pensando…
chat-working = Trabalhando: { $agent }…
chat-starts-again = (Essa resposta não vale. Segue uma nova.)
chat-answer-first = Isso não foi enviado: sua última mensagem ainda espera resposta.
chat-finishing = Terminando… (Ctrl-C sai na hora)
chat-steps = Etapas: { $steps }. Tokens: { $tokens }.
chat-steps-uncounted = Etapas: { $steps }.
chat-artifact = Artefato: { $kind }, versão { $version }
chat-conflict = Para você decidir
chat-end-proposed = Não falta nada ao artigo. /fim encerra a sessão e a entrega.
chat-article-saved = O artigo está salvo em { $file }
chat-try-again = Enter tenta de novo (ou /sair, /fim):
chat-left = Tudo o que foi dito está salvo. Para continuar:
chat-ended = A sessão terminou.
chat-ended-trial = A sessão terminou. Foi um ensaio, por isso não é entregue a lugar nenhum.
chat-delivered = Entregue a { $place }.
chat-delivery-waits = A entrega a { $place } espera por um servidor. `organizer serve` a faz, se nenhum estiver rodando.
chat-not-delivered = Não entregue a { $place }: { $cause }

prompts-written = Altere estes arquivos e apague os que ficarem como estão. Depois defina orchestrator.prompts_dir como { $folder }.
file-unwritable = Não foi possível gravar em { $file }: { $cause }

script-unknown = { $name } não é um arquivo de roteiro, nem uma pasta com arquivos .toml, nem um roteiro embutido. `organizer eval --list` mostra os embutidos.
script-invalid = { $file } não é um roteiro válido: { $cause }
script-turns = Um roteiro tem de 1 a { $most } [[turns]].
eval-model = Modelo: { $model }
eval-controls-progress = Testando o juiz
eval-script-failed = O roteiro não pôde continuar: { $cause }
eval-failed-by-code = FALHOU: { $checks }
eval-failed-by-model = FALHOU, rotulado por modelo: { $checks }
eval-reason = O juiz: { $reason }
eval-by-code = Verificado por código, aprovadas:
eval-by-model = Rotulado pelo modelo { $model }, aprovadas:
eval-not-judged = (não julgadas: { $count })
eval-judge-passed = O juiz rotulou corretamente as { $of } respostas de controle. Ele ainda pode errar, então leia as respostas.
eval-judge-failed = O juiz rotulou corretamente só { $right } de { $of } respostas de controle, então seus rótulos valem pouco. Leia as respostas, ou indique um juiz mais forte com --judge.
eval-incomplete = Roteiros que não puderam ir até o fim: { $count }.
eval-judge-unset = { $file } não tem model.provider, por isso não indica um juiz.
eval-judge-down = O juiz não responde. --no-judge executa sem ele.

## Verifying

verify-progress = Verificando sessões
verify-summary = Sessões: { $sessions }. Mensagens: { $messages }. Violações: { $count }.
verify-failed = Os dados armazenados violam as regras. Guarde uma cópia do banco de dados como está antes de alterar ou restaurar qualquer coisa.
breach-damage = O arquivo do banco de dados está danificado: { $cause }
breach-orphan = A sessão não existe mais, mas { $table } tem linhas dela.
breach-unreadable = Uma linha não pode ser lida: { $cause }
breach-value = { $field } é { $stored }, mas pelo restante do que está armazenado deveria ser { $expected }.
breach-presence = { $field } está preenchido onde deveria ser nulo, ou nulo onde deveria estar preenchido, para "{ $status }".
breach-slot = A mensagem de { $role } do turno { $turn } está fora dos turnos da sessão, ou divide o lugar com outra.
breach-message = A mensagem de { $role } do turno { $turn } está em branco, ou sua probabilidade não vai de 0 a 1.
breach-unrecorded = A mensagem de { $role } do turno { $turn } não está na linha do tempo.
breach-lost = A linha do tempo diz que uma mensagem de { $role } foi salva no turno { $turn }, mas ela não está lá.
breach-too-late = A mensagem de { $role } do turno { $turn } foi salva quando a sessão não aceitava nenhuma.
breach-not-ended = Todos os turnos foram respondidos, mas a sessão não terminou.
breach-empty = A sessão terminou antes do fim sem nenhuma mensagem do estudante.
breach-not-queued = A sessão terminou, mas nenhuma entrega entrou na fila junto com o término.
breach-trial-queued = A sessão é um ensaio, mas tem uma entrega.
breach-status = O estado "{ $status }" não decorre das entregas da sessão.
breach-beginning = A linha do tempo não começa com a única criação da sessão.
breach-move = A linha do tempo vai de { $from } para { $to }, o que as regras não permitem.
breach-delivered-twice = A linha do tempo tem mais de uma entrega para { $destination }.

## Doctor

doctor-progress = Verificando
doctor-ok = ok
doctor-warning = atenção
doctor-fault = FALHA
doctor-failed = Falhas: { $count }. Corrija-as como cada linha indica e execute `organizer doctor` de novo.
doctor-database-ok = { $database } responde e aceita gravações.
doctor-database-closed = { $cause } Verifique se ele está no ar, e a configuração database_url ou data_dir.
doctor-database-read-only = { $database } não aceita gravações. Verifique o espaço livre no disco, as permissões, e se nenhum outro programa o mantém bloqueado.
doctor-folder-ok = { $address } aceita gravação.
doctor-webhook-ok = { $address } confirmou um evento organizer.test assinado.
doctor-moodle-ok = { $address } é o Moodle { $release }. Ele aceita o token e oferece as funções.
doctor-lti-ok = { $issuer } mostra suas chaves, aceita a do Organizer e receberia notas.
doctor-lti-no-keys = { $issuer } não oferece chave RSA na URL de chaves, então nenhum acesso pode ser verificado. Informe a --keys-url correta em `organizer lti add`.
doctor-lti-no-notes = { $issuer } não é moodle.url, então suas sessões não recebem anotação no curso.
doctor-notes-ok = O usuário do token vê as inscrições e pode ler e escrever anotações, conforme testado no curso { $course }.
doctor-student-ok = Está tudo pronto para uma anotação sobre o usuário { $user } no curso { $course }.
doctor-no-course = Não foi encontrado um curso em que testar as permissões. Acrescente --user e --course.
doctor-writes-no-notes = --user e --course servem para uma anotação no Moodle, mas as configurações não têm moodle.url, ou têm moodle.function. Verifique --config.
doctor-lacks-capability = Falta ao usuário do token a permissão { $capability }, sem a qual o Moodle lhe oculta os estudantes. Conceda-a no papel dele.
doctor-no-enrolment = O Moodle não mostra nenhuma inscrição dos seus primeiros usuários, então pode faltar moodle/course:viewparticipants ao usuário do token. Acrescente --user e --course para ter certeza.
doctor-no-channel = Os alertas vão apenas para o log e o painel. Para receber avisos, defina alerts.webhook_url ou alerts.smtp_url.
doctor-channel-ok = Uma mensagem de teste foi enviada para { $address }.
doctor-model-ok = { $model } respondeu em { $milliseconds } ms. Considera-se que o contexto dele é de { $tokens } tokens.
doctor-model-no-json = Ele não devolveu JSON conforme um schema. O tutor funciona sem isso, mas as sessões de pesquisa e o juiz de um eval não. { $cause }
doctor-prompts-ok = Prompts que { $folder } substitui: { $count }.
doctor-prompt-stray = { $file } não substitui nenhum prompt. `organizer prompts PASTA` grava todos, com seus nomes.
doctor-analyst-ok = { $address } respondeu a um texto de exemplo com suas observações.
doctor-analyst-idle = O analista só é consultado nos turnos que o Organizer conduz, e nenhum modelo está configurado.
doctor-literature-ok = A busca de literatura aceita a chave e responde.

## Alerts

notice-critical = [Organizer] Crítico: { $title }
notice-warning = [Organizer] Atenção: { $title }
notice-info = [Organizer] Informação: { $title }
notice-resolved = [Organizer] Resolvido: { $title }
notice-test = [Organizer] Teste
    `organizer doctor` enviou esta mensagem. Os alertas chegarão pelo mesmo caminho.
alert-webhook-refused = { $site } respondeu HTTP { $status }. Verifique se alerts.webhook_url é o endereço exato e ainda vale.
email-failed = Não foi possível enviar e-mail para { $to } por { $site }: { $cause }. Verifique alerts.smtp_url, com porta, TLS, usuário e senha, e se o servidor aceita mensagens de alerts.email_from para esse endereço.

title-database-unavailable = o banco de dados não responde
title-destination-held = as entregas estão retidas
title-export-failing = há entregas falhando repetidamente
title-export-dead = há entregas abandonadas
title-queue-backlog = a fila está longa
title-export-success-low = a maioria das tentativas falha
title-export-stale = uma entrega espera há um dia

alert-database-unavailable = O nó { $node } não consegue usar o banco de dados ({ $database }), então as mensagens dos estudantes estão sendo recusadas. Verifique se o banco está no ar e acessível, e se o disco tem espaço. O Organizer se recupera sozinho.
alert-destination-held = O Moodle não está recebendo transcrições. Nenhuma se perde: elas esperam e seguem sozinhas quando ele voltar. { $cause }
alert-scores-held = O Moodle não está recebendo notas. Nenhuma se perde: elas esperam e seguem sozinhas quando ele voltar. { $cause }
alert-export-failing =
    { $count ->
        [one] Uma entrega para { $place } falhou
       *[other] { $count } entregas para { $place } falharam
    } { $times } vezes ou mais. Uma entrega é abandonada com { $last } falhas. O painel, ou `organizer queue list --status failed`, mostra a causa e a solução.
alert-export-dead =
    { $count ->
        [one] Uma entrega para { $place } foi abandonada. A transcrição está a salvo.
       *[other] { $count } entregas para { $place } foram abandonadas. As transcrições estão a salvo.
    } O painel, ou `organizer queue list --status dead`, mostra a causa e a solução. Resolva e depois reenvie (replay).
alert-queue-backlog = { $count } entregas esperam por { $place }. { $advice }
alert-export-success-low = Só { $delivered } das { $total } tentativas dos últimos 15 minutos em { $place } deram certo. Execute `organizer doctor` e leia as causas no painel.
alert-export-stale = Uma entrega para { $place } espera há 24 horas. { $advice }
advice-not-configured = As configurações não indicam mais { $place }. Configure-o de novo, ou execute `organizer queue cancel --destination { $place }`.
advice-paused = As entregas para { $place } estão em pausa. Retome-as no painel, ou execute `organizer queue resume`.
advice-held = As entregas continuam quando a retenção terminar.
advice-failing = O painel, ou `organizer queue list --status failed`, mostra a causa e a solução.
advice-none = As transcrições em espera estão a caminho, e não é preciso fazer nada.
advice-slow = Se a fila não diminuir, verifique a velocidade de resposta do destino, ou aumente export.concurrency.

resolved-database-unavailable = O nó { $node } voltou a ter o banco de dados. Nada do que ele havia confirmado se perdeu.
resolved-destination-held = A retenção do Moodle terminou. { $advice }
resolved-export-failing = Nenhuma entrega para { $place } continua falhando.
resolved-export-failing-with-dead = Nenhuma entrega para { $place } continua em tentativas repetidas. Mas há abandonadas, que precisam de reenvio (replay): { $count }.
resolved-export-dead = Todas as entregas abandonadas para { $place } foram reenviadas ou canceladas.
resolved-queue-backlog = Agora no máximo { $most } entregas esperam por { $place }.
resolved-export-success-low = As tentativas em { $place } deixaram de falhar em sua maioria.
resolved-export-stale = Não há mais entregas para { $place } esperando há 24 horas.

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
launch-ask-teacher = A pergunta ainda não foi definida. Volte mais tarde ou avise seus professores.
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
