// A planet's chunks. One quad covers many blocks, so the tile is repeated here.
(
    name: "Blocks",
    resources: [
        (name: "atlas", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: Some(Back),
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                depth_test: Some(Less),
                blend: None,
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                layout(location = 1) in vec2 cornerBlocks;
                layout(location = 2) in vec2 tileAndOpenness;
                layout(location = 3) in vec3 normal;
                out vec2 blocks;
                out float openness;
                out vec3 place;
                flat out vec3 facing;
                flat out vec2 tile;

                void main() {
                    float number = floor(tileAndOpenness.x + 0.5);
                    tile = vec2(mod(number, 8.0), floor(number / 8.0));
                    blocks = cornerBlocks;
                    openness = tileAndOpenness.y;
                    facing = normal;
                    place = (fyrox_instanceData.worldMatrix * vec4(corner, 1.0)).xyz;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(place, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 blocks;
                in float openness;
                in vec3 place;
                flat in vec3 facing;
                flat in vec2 tile;
                out vec4 FragColor;

                void main() {
                    // Past level 4 a tile of 16 pixels would mix with its neighbours.
                    float level = clamp(log2(16.0 * min(length(dFdx(blocks)), length(dFdy(blocks)))), 0.0, 4.0);
                    vec2 uv = (tile + clamp(fract(blocks), 0.001, 0.999)) / 8.0;
                    vec3 colour = S_SRGBToLinear(textureLod(atlas, uv, level)).rgb;
                    // Each face of the planet is lit from above it, and walls differ a little by their axis.
                    vec3 up = place / max(length(place), 0.001);
                    up = normalize(up * up * up * up * up + 1e-6);
                    float light = 0.72 + 0.28 * dot(facing, up) + dot(abs(facing), vec3(0.05, 0.0, -0.05));
                    FragColor = vec4(colour * light * openness * openness, 1.0);
                }
            "#,
        ),
    ],
)
