// The simulator words a relative time once, when it draws the message. Discord keeps it running.
{
  const words = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const relative = /^(in|now|next|last|tomorrow|yesterday)\b| ago$/;
  setInterval(() => {
    for (const time of document.querySelectorAll("time.discord-timestamp")) {
      if (!relative.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
      const text = words.format(Math.round(seconds / size), unit);
      if (text !== time.textContent) time.textContent = text;
    }
  }, 250);
}

// Enter runs a command that has been typed in full. Left alone, it would open that command's list of options.
document.addEventListener("keydown", (event) => {
  const input = event.target;
  if (event.key !== "Enter" || event.shiftKey || input.id !== "channel-composer-input") return;
  const chosen = document.getElementById(input.getAttribute("aria-activedescendant"));
  if (chosen?.querySelector("strong")?.textContent !== input.value.trim().toLowerCase()) return;
  event.preventDefault();
  event.stopPropagation();
  input.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
  input.form.requestSubmit();
}, true);

// Whoever sends a command wants to see its answer, even if the last one was too long to leave them at the bottom.
document.addEventListener("submit", (event) => {
  if (event.target.id !== "channel-composer") return;
  const messages = document.getElementById("channel-message-list");
  new MutationObserver((_, watcher) => {
    watcher.disconnect();
    setTimeout(() => messages.lastElementChild?.scrollIntoView({ block: "nearest" }), 200);
  }).observe(messages, { childList: true });
}, true);
