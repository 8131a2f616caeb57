// Draws the board on one quad. All positions are in pixels from the quad's top left corner, so
// 32-bit floats are exact enough anywhere. Colours are linear light. `Shot::take` does the same for files.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Look {
    // The quad's size in pixels (xy), and how far each row of hexagons lies left of the one above (z).
    // Among triangles, w is 1 if the cell where two bold lines cross points down, and 2 if it points up.
    size: vec4<f32>,
    // For each picture: the pixel of its corner (xy), texels per pixel (z), and the strength of its light (w).
    detail: vec4<f32>,
    overview: vec4<f32>,
    // Where two bold lines cross (xy), cells per pixel (z), and the strength of the lines (w).
    grid: vec4<f32>,
    // The board's top left (xy) and bottom right (zw).
    edges: vec4<f32>,
    background: vec4<f32>,
    outside: vec4<f32>,
    line: vec4<f32>,
    bold_line: vec4<f32>,
}

const BOLD_EVERY: f32 = 10.0;
// Keeps a pixel's centre off a cell's edge, where rounding could go either way.
const NUDGE: f32 = 0.02;

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: Look;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var detail: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var linear: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var overview: texture_2d<f32>;

// Where one bilinear tap gives the mean of the texels under a pixel. Large texels get hard edges.
fn tap(texel: vec2<f32>, pixel_size: f32, size: vec2<f32>) -> vec2<f32> {
    let is_hard = pixel_size <= 1.0 / 3.0;
    let middle = select(texel - NUDGE * pixel_size, texel, is_hard);
    let width = select(min(pixel_size, 1.0), 1e-5, is_hard);
    let border = round(middle);
    return (border + clamp((middle - border) / width, vec2(-0.5), vec2(0.5))) / size;
}

fn is_inside(point: vec2<f32>, low: vec2<f32>, high: vec2<f32>) -> bool {
    return all(point >= low) && all(point < high);
}

// The middle of the hexagon that holds a place (xy), and how far the place is from its border (z), in cells.
fn hexagon(place: vec2<f32>) -> vec3<f32> {
    var middle = place;
    var nearest = vec2(9.0);
    for (var index = 0; index < 4; index++) {
        let other = floor(place - 0.5) + 0.5 + vec2(f32(index % 2), f32(index / 2));
        let way = place - other;
        let distance = way.x * way.x - way.x * way.y + way.y * way.y;
        middle = select(middle, other, distance < nearest.x);
        nearest = vec2(min(nearest.x, distance), clamp(distance, nearest.x, nearest.y));
    }
    return vec3(middle, (nearest.y - nearest.x) / 2.0);
}

// The same for a triangle.
fn triangle(place: vec2<f32>) -> vec3<f32> {
    let cell = floor(place);
    let inside = place - cell;
    let points_up = fract((cell.x + cell.y + look.size.w) / 2.0) < 0.25;
    let room = select(1.0 - inside.y, inside.y, points_up) - abs(inside.x - 0.5);
    let across = select(0.0, sign(inside.x - 0.5), room < 0.0);
    return vec3(cell + vec2(0.5 + across, 0.5), min(abs(room) * 0.7071, min(inside.y, 1.0 - inside.y)));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    var pixel = in.uv * look.size.xy + NUDGE;
    var border = 0.0;
    let is_hexagonal = look.size.z != 0.0;
    let is_square = !is_hexagonal && look.size.w == 0.0;
    // From here on, it is the pixel that would show the same cell if cells were squares.
    pixel.x += look.size.z * (pixel.y - look.size.y / 2.0);
    if !is_square && look.grid.z <= 1.0 / 3.0 {
        let place = (pixel - look.grid.xy) * look.grid.z;
        let found = select(triangle(place), hexagon(place), is_hexagonal);
        pixel = found.xy / look.grid.z + look.grid.xy;
        border = max(1.0 - found.z / look.grid.z, 0.0);
    }
    let fine = (pixel - look.detail.xy) * look.detail.z;
    let coarse = (pixel - look.overview.xy) * look.overview.z;
    let fine_size = vec2<f32>(textureDimensions(detail));
    let coarse_size = vec2<f32>(textureDimensions(overview));

    var colour = look.background.rgb;
    if is_inside(fine, vec2(0.0), fine_size) {
        let texel = textureSampleLevel(detail, linear, tap(fine, look.detail.z, fine_size), 0.0);
        colour = mix(colour, texel.rgb, look.detail.w);
    } else if is_inside(coarse, vec2(0.0), coarse_size) {
        let texel = textureSampleLevel(overview, linear, tap(coarse, look.overview.z, coarse_size), 0.0);
        colour = mix(colour, texel.rgb, look.overview.w);
    }

    let cells = (pixel - look.grid.xy) * look.grid.z;
    let is_bold = any(fract(cells / BOLD_EVERY) * BOLD_EVERY < vec2(look.grid.z));
    let line = select(look.line.rgb, look.bold_line.rgb, is_bold && is_square);
    colour = mix(colour, line, look.grid.w * select(border, f32(any(fract(cells) < vec2(look.grid.z))), is_square));
    return vec4(select(look.outside.rgb, colour, is_inside(pixel, look.edges.xy, look.edges.zw)), 1.0);
}
