// The signatures of both stages' functions, for the first look at an effect.
fn source(uv: vec2f) -> vec4f { return vec4f(); }
fn blurred(uv: vec2f) -> vec4f { return vec4f(); }
fn plastic(in: Surface) -> vec4f { return vec4f(); }
fn carom_is_unlit() -> bool { return false; }
fn carom_texel_size() -> vec2f { return vec2f(); }
fn carom_sprite_data() -> vec4f { return vec4f(); }
