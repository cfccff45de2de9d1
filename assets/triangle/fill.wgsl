// Fills the triangle with its corners' colours, blended across it and lit by nothing.
// Try `vec4f(in.color.rgb * fract(in.position.y * 8.0 + scene.time), 1.0)`.

fn fragment(in: Surface) -> vec4f {
    return in.color;
}
