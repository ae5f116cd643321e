(
    name: "Stagehand swarm",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "blocks", kind: Texture(kind: Sampler2D, fallback: Black), binding: 1),
        (name: "shades", kind: Texture(kind: Sampler2D, fallback: White), binding: 2),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "region", kind: Vector4(value: (0.0, 0.0, 1.0, 1.0))),
                (name: "frames", kind: Vector2(value: (1.0, 1.0))),
                (name: "size", kind: Vector2(value: (1.0, 1.0))),
                (name: "framesPerSecond", kind: Float(value: 0.0)),
                (name: "endScale", kind: Float(value: 1.0)),
                (name: "glow", kind: Float(value: 0.0)),
                (name: "followsMotion", kind: Bool(value: false)),
                (name: "isDisc", kind: Bool(value: true)),
            ]),
            binding: 0,
        ),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 1),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                // Colours are premultiplied, so one blend both covers and glows.
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in float vertexNumber;

                out vec2 texCoord;
                out vec2 fromMiddle;
                out vec4 color;

                // A block is eight fields of eight projectiles each, at four floats a texel.
                float field(int projectile, int number) {
                    int texel = (projectile / 8) * 16 + number * 2 + (projectile % 8) / 4;
                    return texelFetch(blocks, ivec2(texel % 2048, texel / 2048), 0)[projectile % 4];
                }

                void main() {
                    int vertex = int(vertexNumber);
                    int projectile = vertex / 4;
                    vec2 corner = vec2(float(vertex % 2), float((vertex / 2) % 2));
                    float age = field(projectile, 6);
                    float lifetime = field(projectile, 7);
                    float share = clamp(age / max(lifetime, 0.001), 0.0, 1.0);

                    vec3 right = normalize(fyrox_cameraData.sideVector);
                    vec3 up = normalize(fyrox_cameraData.upVector);
                    vec2 along = vec2(1.0, 0.0);
                    if (properties.followsMotion) {
                        vec3 velocity = vec3(field(projectile, 3), field(projectile, 4), field(projectile, 5));
                        vec2 seen = vec2(dot(velocity, right), dot(velocity, up));
                        if (dot(seen, seen) > 1e-12) {
                            along = normalize(seen);
                        }
                    }
                    fromMiddle = corner * 2.0 - 1.0;
                    vec2 offset = fromMiddle * 0.5 * properties.size * mix(1.0, properties.endScale, share);
                    offset = along * offset.x + vec2(-along.y, along.x) * offset.y;
                    vec3 position = vec3(field(projectile, 0), field(projectile, 1), field(projectile, 2));
                    position += right * offset.x + up * offset.y;

                    int columns = max(int(properties.frames.x), 1);
                    int count = columns * max(int(properties.frames.y), 1);
                    int frame = properties.framesPerSecond > 0.0
                        ? int(age * properties.framesPerSecond) % count
                        : min(int(share * float(count)), count - 1);
                    vec2 cell = vec2(float(frame % columns), float(frame / columns));
                    vec2 inRegion = (cell + vec2(corner.x, 1.0 - corner.y)) / properties.frames;
                    texCoord = properties.region.xy + inRegion * properties.region.zw;
                    color = texelFetch(shades, ivec2(int(share * 255.0), 0), 0);

                    // A gap's quad has no area.
                    gl_Position = lifetime > 0.0
                        ? fyrox_cameraData.viewProjectionMatrix * vec4(position, 1.0)
                        : vec4(2.0, 2.0, 2.0, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 texCoord;
                in vec2 fromMiddle;
                in vec4 color;

                out vec4 FragColor;

                void main() {
                    vec4 picture = S_SRGBToLinear(color) * S_SRGBToLinear(texture(diffuseTexture, texCoord));
                    if (properties.isDisc) {
                        picture.a *= 1.0 - smoothstep(0.6, 1.0, length(fromMiddle));
                    }
                    FragColor = vec4(picture.rgb * picture.a, picture.a * (1.0 - properties.glow));
                }
            "#,
        ),
    ],
)
