//! What there is to translate.

/// All that online play shows a player, beside [`Language::WORDS`](engine::Language::WORDS). Give
/// their translations to the game's [`Language`](engine::Language).
pub const WORDS: &[&str] = &[
    "Play online",
    "Player {number}",
    "The other player",
    "Host a match",
    "Join a match",
    "Your name",
    "Players",
    "Automatic",
    "Input delay",
    "In ticks. More feels slower, but the others jump less.",
    "Code or link",
    "Address",
    "Join",
    "Watch",
    "On this network",
    "Searching…",
    "Connecting…",
    "Cancel",
    "Waiting for players",
    "You",
    "Ready",
    "Watching",
    "Somebody tried to join with another game, version or data.",
    "{name} (another version)",
    "Join {name}",
    "Watch {name}",
    "{players} of {seats} players, at {address}",
    "Send your friends the link, or tell them the code.",
    "Code",
    "Copy the link",
    "Give your friends this address.",
    "Copy the address",
    "Copied",
    "Settings",
    "Online match",
    "The match goes on meanwhile.",
    "Resume",
    "Leave the match",
    "A draw",
    "You win",
    "{name} wins",
    "Waiting for an answer…",
    "{name} wants a rematch.",
    "Once more?",
    "Rematch",
    "Leave",
    "Out of step",
    "The match has ended",
    "Cannot host",
    "Cannot join",
    "Continue",
    "{name} (you)",
    "{number} ms",
    "Waiting for {name}… {seconds} s",
    "Waiting for {name}…",
    "{it} has left.",
    "Tap here for the menu",
    "Press Start for the menu",
    "Press Esc for the menu",
    "\"{it}\" is not an address. Copy the one that the host's screen shows.",
    "No computer is called \"{it}\". Check the address.",
    "No answer from {it}. Check the address, and that the host is waiting and not behind a firewall.",
    "Port {it} is in use. Close the program that has it, or choose another.",
    "The network cannot be used: {it}.",
    "The host is playing another game, {it}.",
    "The host has another version, {theirs}, and you have {ours}. You both need the same.",
    "The host's game has other data, such as levels or characters. You both need the same files.",
    "The match is full.",
    "The connection to {it} was lost.",
    "You were silent for too long, and lost your place.",
    "The games went out of step (a desync) at tick {it}.",
    "The replay is saved as {it}",
    "A match cannot go on after a rewind or a restart.",
    "Playing in a browser needs a signalling server, and this page names none. Add --signalling and its address.",
    "The signalling server at {it} does not answer.",
];

#[test]
fn the_list_has_every_phrase_of_the_pages_and_no_other() {
    let sources = [
        include_str!("failure.rs"),
        include_str!("online/mod.rs"),
        include_str!("online/lobby.rs"),
        include_str!("online/pages.rs"),
        include_str!("online/requests.rs"),
        include_str!("online/status_bar.rs"),
    ];
    let mut phrases = std::collections::BTreeSet::new();
    for line in sources.iter().flat_map(|source| source.lines()) {
        let is_code =
            !["//", "format", "debug_struct", "serde"].iter().any(|mark| line.contains(mark));
        for literal in line.replace("\\\"", "'").split('"').skip(1).step_by(2) {
            if is_code && literal.starts_with(|c: char| c.is_uppercase() || "{'".contains(c)) {
                phrases.insert(literal.to_string());
            }
        }
    }
    assert_eq!(phrases, WORDS.iter().map(|word| word.replace('"', "'")).collect());
}
