//! GGRS turns on `tracing`'s `#[instrument]`, and does not use it. The real macro turns on features
//! of `syn`, on which most of the engine's dependencies rest, so cargo would build wgpu once for the
//! games with `netplay` and once for those without. A game outside this workspace gets the real one.

use proc_macro::TokenStream;

/// Leaves the function as it is.
#[proc_macro_attribute]
pub fn instrument(_arguments: TokenStream, function: TokenStream) -> TokenStream {
    function
}
