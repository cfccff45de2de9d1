//! The rows for how often frames are shown.

use super::Ui;

/// The refresh rates of common displays, and half of the commonest.
const FRAME_CAPS: [u32; 5] = [30, 60, 120, 144, 240];

impl Ui<'_> {
    /// Rows for [`Settings::vsync`](crate::Settings::vsync) and
    /// [`Settings::frame_cap`](crate::Settings::frame_cap). The engine applies and saves them.
    pub fn display_settings(&mut self) {
        let mut settings = self.cx.settings;
        let language = self.cx.language();
        self.toggle(language.get("Vsync"), &mut settings.vsync);

        // The game's own cap, or one written into the saves, need not be a common one.
        let mut caps = FRAME_CAPS.to_vec();
        caps.extend(self.cx.config.window_config.frame_cap.into_iter().chain(settings.frame_cap));
        caps.sort_unstable();
        caps.dedup();
        let none = (None, language.get("No cap").to_owned());
        let options = caps.iter().map(|&cap| (Some(cap), cap.to_string())).chain([none]);
        self.choice(language.get("Frame cap"), &mut settings.frame_cap, options);
        self.cx.settings = settings;
    }
}
