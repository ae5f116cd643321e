// A body's chunks, lit by its star. One quad covers many blocks, so the tile is repeated here.
// The game sets the properties of each body's own copy of the material. Colours are sRGB.
(
    name: "Blocks",
    resources: [
        (name: "atlas", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "centre", kind: Vector3(value: (0.0, 0.0, 0.0))),
                (name: "toBody", kind: Matrix4(value: (1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0))),
                (name: "toStar", kind: Vector3(value: (0.0, 1.0, 0.0))),
                (name: "shine", kind: Float(value: 0.0)),
                (name: "time", kind: Float(value: 0.0)),
                (name: "air", kind: Float(value: 1.0)),
                (name: "veil", kind: Vector3(value: (0.0, 0.0, 0.0))),
                (name: "haze", kind: Vector3(value: (0.0, 0.0, 0.0))),
            ]),
            binding: 2,
        ),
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
                flat out vec3 veil;
                flat out vec3 haze;

                void main() {
                    float number = floor(tileAndOpenness.x + 0.5);
                    tile = vec2(mod(number, 8.0), floor(number / 8.0));
                    blocks = cornerBlocks;
                    openness = tileAndOpenness.y;
                    facing = normal;
                    veil = S_SRGBToLinear(vec4(properties.veil, 1.0)).rgb;
                    haze = properties.haze * properties.haze * 0.045;
                    vec4 inScene = fyrox_instanceData.worldMatrix * vec4(corner, 1.0);
                    place = mat3(properties.toBody) * (inScene.xyz - properties.centre);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * inScene;
                }
            "#,
            fragment_shader: r#"
                in vec2 blocks;
                in float openness;
                in vec3 place;
                flat in vec3 facing;
                flat in vec2 tile;
                flat in vec3 veil;
                flat in vec3 haze;
                out vec4 FragColor;

                const vec3 NIGHT = vec3(0.1, 0.115, 0.22);
                const vec3 SKYLIGHT = vec3(0.42, 0.44, 0.5);
                const vec3 SUNSET = vec3(1.25, 0.5, 0.16);
                const vec3 SUNLIGHT = vec3(0.62, 0.56, 0.48);

                // Bright cells and darker lanes that churn, at sizes that show from near and from afar.
                vec3 plasma(vec3 at) {
                    float heat = 0.0, weight = 0.5;
                    at *= 0.07;
                    for (int octave = 0; octave < 4; octave++) {
                        at += 0.7 * sin(at.yzx * 1.3 + properties.time * 0.35);
                        heat += weight * (1.0 - abs(dot(sin(at), cos(at.zxy))));
                        at = at.zxy * 2.3;
                        weight *= 0.62;
                    }
                    heat = clamp(heat * 1.25, 0.0, 1.0);
                    return mix(vec3(1.3, 0.36, 0.02), vec3(2.2, 1.9, 1.0), heat * heat);
                }

                void main() {
                    // Past level 4 a tile of 16 pixels would mix with its neighbours.
                    float level = clamp(log2(16.0 * min(length(dFdx(blocks)), length(dFdy(blocks)))), 0.0, 4.0);
                    vec2 uv = (tile + clamp(fract(blocks), 0.001, 0.999)) / 8.0;
                    vec3 colour = S_SRGBToLinear(textureLod(atlas, uv, level)).rgb;

                    // Each face of the body has its own time of day, which turns smoothly over the edges.
                    vec3 up = place / max(length(place), 0.001);
                    up = normalize(up * up * up * up * up + 1e-6);
                    float day = dot(up, properties.toStar);
                    vec3 sun = mix(SUNLIGHT, SUNSET, properties.air * smoothstep(-0.4, 0.0, -day));
                    vec3 light = mix(NIGHT, SKYLIGHT * (0.6 + 0.4 * properties.air), smoothstep(-0.34, 0.34, day));
                    light *= mix(vec3(1.0), vec3(1.5, 0.8, 0.7), properties.air * smoothstep(-0.3, 0.0, -abs(day)));
                    light *= 0.8 + 0.2 * dot(facing, up) + dot(abs(facing), vec3(0.06, 0.0, -0.06));
                    light += sun * max(dot(facing, properties.toStar), 0.0) * smoothstep(-0.15, 0.05, day);

                    // A step down hides its own wall, so each terrace has a shade of its own, and its
                    // walls are light enough not to pass for gaps.
                    vec3 block = floor(place - 0.5 * facing) + 0.5;
                    float terrace = max(abs(block.x), max(abs(block.y), abs(block.z))) - 0.5;
                    bool isTop = dot(facing, block) > terrace;
                    vec3 shade = mod(terrace, 2.0) < 0.5 ? vec3(1.16, 1.08, 0.95) : vec3(0.64, 0.72, 0.8);
                    light *= isTop ? mix(shade, vec3(0.9), level / 12.0) : vec3(1.3);

                    vec3 air = veil + haze * (0.2 + smoothstep(-0.3, 0.3, day));
                    // On a star the warm blocks are its plasma, and anything else is lit by that.
                    if (properties.shine > 0.0) {
                        vec3 average = textureLod(atlas, uv, 4.0).rgb;
                        bool isPlasma = min(average.r, average.g) > average.b;
                        vec3 fire = mix(plasma(block), vec3(2.0, 1.6, 0.8), 0.8 * smoothstep(250.0, 1200.0, 1.0 / gl_FragCoord.w));
                        light = isPlasma ? fire : vec3(1.3, 0.9, 0.6);
                        colour = isPlasma ? vec3(0.85 + 0.3 * colour.g) : colour;
                        air = haze * 2.0;
                    }
                    FragColor = vec4(colour * light * openness * openness + air, 1.0);
                }
            "#,
        ),
    ],
)
