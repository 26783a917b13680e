//! Who runs a command.

use crate::domain::AuditActor;

/// Such as `organizer (uid 998, sudo admin)`. The number is the kernel's. The names come from the
/// environment, so they are only as true as whoever set it.
pub(crate) fn system_user() -> AuditActor {
    let variable = |name: &str| {
        let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
        Some(format!("{:.64}", value.to_string_lossy()))
    };
    #[cfg(unix)]
    let (user, number) =
        (variable("USER"), Some(format!("uid {}", rustix::process::getuid().as_raw())));
    #[cfg(not(unix))]
    let (user, number) = (variable("USERNAME"), None);
    let sudo = variable("SUDO_USER").map(|user| format!("sudo {user}"));
    let details = [number, sudo].into_iter().flatten().collect::<Vec<_>>().join(", ");
    AuditActor::Command(match user {
        Some(user) if details.is_empty() => user,
        Some(user) => format!("{user} ({details})"),
        None => details,
    })
}
