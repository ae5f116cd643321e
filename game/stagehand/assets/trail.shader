(
    name: "Stagehand trail",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "glow", kind: Float(value: 0.0)),
                (name: "hasSoftEdges", kind: Bool(value: true)),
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
                layout(location = 0) in vec3 vertexPosition;
                layout(location = 1) in vec2 vertexTexCoord;
                layout(location = 2) in vec4 vertexColor;

                out vec2 texCoord;
                out vec4 color;

                void main() {
                    texCoord = vertexTexCoord;
                    color = vertexColor;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(vertexPosition, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 texCoord;
                in vec4 color;

                out vec4 FragColor;

                void main() {
                    vec4 picture = S_SRGBToLinear(color) * S_SRGBToLinear(texture(diffuseTexture, texCoord));
                    if (properties.hasSoftEdges) {
                        picture.a *= 1.0 - smoothstep(0.5, 1.0, abs(texCoord.y * 2.0 - 1.0));
                    }
                    FragColor = vec4(picture.rgb * picture.a, picture.a * (1.0 - properties.glow));
                }
            "#,
        ),
    ],
)
