// The edges of a cube one unit across.
(
    name: "Outline",
    resources: [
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
                out vec3 local;

                void main() {
                    local = corner;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(corner, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec3 local;
                out vec4 FragColor;

                void main() {
                    vec3 atSide = step(0.5 - 1.5 * fwidth(local) - 0.006, abs(local));
                    if (atSide.x + atSide.y + atSide.z < 1.5) discard;
                    FragColor = vec4(0.01, 0.01, 0.02, 1.0);
                }
            "#,
        ),
    ],
)
