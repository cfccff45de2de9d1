//! The loop with no window.

use super::{Runner, Shot};
use crate::base::error::Result;

pub(super) fn run(runner: &mut Runner) -> Result<()> {
    let renders = runner.session.options.stats || runner.session.cx.config.unpaced;
    while !runner.session.is_over() {
        runner.tick()?;
        if renders {
            let output = runner.painter.renderer()?.offscreen(runner.pixels);
            runner.record(Shot::still(runner.pixels));
            runner.painter.submit(runner.session, &*runner.game, &output)?;
            runner.painter.renderer()?.gpu.wait();
            runner.painter.meter.end_frame();
        }
    }
    runner.last_frame()
}
