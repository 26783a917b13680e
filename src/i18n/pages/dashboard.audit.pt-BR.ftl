audit-log = Registro de auditoria
audit-columns =
    .what = O quê
    .who = Quem
    .when = Quando
any-action = Todas as ações
no-audit-entries = Não há nada desse tipo no registro.
audit-actions =
    .key_created = Chave criada
    .key_revoked = Chave revogada
    .dashboard_signed_in = Entrada no painel
    .platform_invited = Plataforma convidada
    .platform_registered = Plataforma registrada
    .platform_added = Plataforma incluída à mão
    .platform_removed = Plataforma removida
    .deliveries_paused = Entregas pausadas
    .deliveries_resumed = Entregas retomadas
    .deliveries_replayed = Entregas reenviadas
    .deliveries_cancelled = Entregas canceladas
    .queue_payloads_listed = Transcrições da fila listadas
    .files_rewritten = Pasta de exportação refeita
    .backup_made = Backup feito
    .backup_restored = Backup restaurado
    .restore_detected = Pausa após uma restauração
    .database_copied = Copiado do SQLite
    .student_erased = Dados pessoais apagados
    .retention_erased = Sessões antigas apagadas
    .student_exported = Dados pessoais exportados
    .class_downloaded = Turma baixada
    .report_written = Relatório de sessões gerado
actors =
    .admin = Chave de administrador
    .agent = Chave de agente
    .safeguarding = Chave de proteção
    .teacher = Professor
    .erased_teacher = Professor com dados apagados
    .command = Linha de comando
    .library = O programa que embute o Organizer
    .invitation = Quem tinha um convite
    .retention = Prazo de guarda
    .system = Organizer
settings-key = A chave de administrador das configurações
client-id = cliente { $id }
all-destinations = Todos os destinos
backfill = também as sessões que nunca entraram na fila
person-hash = hash do id { $hash }…
student-count = { $count } { $count ->
        [one] estudante
       *[other] estudantes
    }
session-count = { $count } { $count ->
        [one] sessão
       *[other] sessões
    }
message-count = { $count } { $count ->
        [one] mensagem
       *[other] mensagens
    }
export-title = Exportar os dados de uma pessoa
person-id = Id do estudante ou do professor
download = Baixar
exporting = Exportando…
export-hint = Um arquivo JSON com tudo o que está guardado sobre a pessoa. A aba Sessões mostra o id de cada estudante. A exportação fica registrada abaixo.
export-student = Exportar os dados deste estudante
export-done = Exportado. O arquivo pode conter anotações sobre avisos de risco, então leia-o antes de entregá-lo.
export-cut-short = A exportação foi interrompida, então nenhum arquivo foi salvo. Tente de novo.
