// Unlit particles. The engine's shader fades them by depth, which hides them from a 2D camera.
(
    name: "Particle",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 0),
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
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 middle;
                layout(location = 1) in vec2 cornerUv;
                layout(location = 2) in float size;
                layout(location = 3) in float turn;
                layout(location = 4) in vec4 particleColour;
                out vec2 uv;
                out vec4 tint;

                void main() {
                    uv = cornerUv;
                    tint = S_SRGBToLinear(particleColour);
                    vec2 reach = S_RotateVec2(cornerUv - 0.5, turn) * 2.0 * size;
                    vec3 place = (fyrox_instanceData.worldMatrix * vec4(middle, 1.0)).xyz;
                    place += mat2x3(fyrox_cameraData.sideVector, fyrox_cameraData.upVector) * reach;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(place, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 uv;
                in vec4 tint;
                out vec4 FragColor;

                void main() {
                    FragColor = tint * S_SRGBToLinear(texture(diffuseTexture, uv));
                }
            "#,
        ),
    ],
)
