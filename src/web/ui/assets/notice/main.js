// After a registration, the button asks the platform to close its frame. The message holds no secret.

document.getElementById("close")?.addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
