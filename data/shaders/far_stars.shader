// The star of each system as a point of light, for when its blocks are too far to be seen.
(
    name: "Far stars",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "stars", kind: Float(value: 0.0)),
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
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: false,
                depth_test: Some(Less),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: One, dfactor: One, alpha_sfactor: One, alpha_dfactor: One),
                    equation: BlendEquation(rgb: Add, alpha: Add),
                )),
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 star;
                layout(location = 1) in vec2 corner;
                out vec2 offset;

                void main() {
                    offset = corner;
                    vec3 away = (fyrox_instanceData.worldMatrix * vec4(star, 1.0)).xyz - fyrox_cameraData.position;
                    float size = 0.008 + 0.014 * smoothstep(-250000.0, 0.0, -length(away));
                    vec3 aside = mat2x3(fyrox_cameraData.sideVector, fyrox_cameraData.upVector) * corner * size;
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(normalize(away) + aside, 0.0);
                    gl_Position.z = gl_Position.w * 0.999999;
                }
            "#,
            fragment_shader: r#"
                in vec2 offset;
                out vec4 FragColor;

                void main() {
                    float near = max(1.0 - length(offset), 0.0);
                    float rays = max(1.0 - 14.0 * min(abs(offset.x), abs(offset.y)), 0.0);
                    float light = near * near * (near * near * near * 2.5 + rays * 0.7);
                    FragColor = vec4(vec3(1.0, 0.74, 0.36) * light * properties.stars, 1.0);
                }
            "#,
        ),
    ],
)
