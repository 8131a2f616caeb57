// Draws the board on one quad. All positions are in pixels from the quad's top left corner, so
// 32-bit floats are exact enough anywhere. The colours mix as in `Palette::colour`.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    // The quad's size in pixels (xy).
    size: vec4<f32>,
    // For each picture: the pixel of its corner (xy), and texels per pixel (z).
    detail: vec4<f32>,
    overview: vec4<f32>,
    // A cell's corner (xy), cells per pixel (z), and the strength of the lines (w).
    grid: vec4<f32>,
    // The board's top left (xy) and bottom right (zw).
    edges: vec4<f32>,
    background: vec4<f32>,
    outside: vec4<f32>,
    line: vec4<f32>,
    cell: vec4<f32>,
    hot: vec4<f32>,
    trail: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var detail: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var linear: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var overview: texture_2d<f32>;

// Where one bilinear tap gives the mean of the texels under a pixel. Large texels get hard edges.
fn tap(texel: vec2<f32>, pixel_size: f32, size: vec2<f32>) -> vec2<f32> {
    let width = select(min(pixel_size, 1.0), 1e-5, pixel_size <= 1.0 / 3.0);
    let border = round(texel);
    return (border + clamp((texel - border) / width, vec2(-0.5), vec2(0.5))) / size;
}

fn is_inside(point: vec2<f32>, low: vec2<f32>, high: vec2<f32>) -> bool {
    return all(point >= low) && all(point < high);
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    // The nudge keeps a pixel's centre off a cell's edge, where rounding could go either way.
    let pixel = in.uv * look.size.xy + 0.02;
    let fine = (pixel - look.detail.xy) * look.detail.z;
    let coarse = (pixel - look.overview.xy) * look.overview.z;
    let fine_size = vec2<f32>(textureDimensions(detail));
    let coarse_size = vec2<f32>(textureDimensions(overview));

    var texel = vec2(0.0);
    if is_inside(fine, vec2(0.0), fine_size) {
        texel = textureSampleLevel(detail, linear, tap(fine, look.detail.z, fine_size), 0.0).xy;
    } else if is_inside(coarse, vec2(0.0), coarse_size) {
        texel = textureSampleLevel(overview, linear, tap(coarse, look.overview.z, coarse_size), 0.0).xy;
    }

    var colour = mix(mix(look.background.rgb, look.trail.rgb, texel.y), mix(look.cell.rgb, look.hot.rgb, texel.y), texel.x);
    let in_cell = fract((pixel - look.grid.xy) * look.grid.z);
    colour = mix(colour, look.line.rgb, select(0.0, look.grid.w, any(in_cell < vec2(look.grid.z))));
    colour = select(look.outside.rgb, colour, is_inside(pixel, look.edges.xy, look.edges.zw));
    // From sRGB to the linear light that the target expects.
    return vec4(select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour <= vec3(0.04045)), 1.0);
}
