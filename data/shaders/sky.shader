// A gradient around the camera, behind everything else. Its up is away from the planet.
(
    name: "Sky",
    resources: [
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "top", kind: Color(r: 52, g: 112, b: 214, a: 255)),
                (name: "horizon", kind: Color(r: 186, g: 224, b: 250, a: 255)),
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
                depth_write: true,
                depth_test: Some(Less),
                blend: None,
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0),
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 corner;
                out vec3 direction;
                flat out vec3 up;

                void main() {
                    direction = corner;
                    vec3 away = fyrox_cameraData.position / max(length(fyrox_cameraData.position), 0.001);
                    up = normalize(away * away * away * away * away + 1e-6);
                    gl_Position = fyrox_cameraData.viewProjectionMatrix * vec4(corner, 0.0);
                    gl_Position.z = gl_Position.w * 0.999999;
                }
            "#,
            fragment_shader: r#"
                in vec3 direction;
                flat in vec3 up;
                out vec4 FragColor;

                void main() {
                    float height = smoothstep(-0.15, 0.8, dot(normalize(direction), up));
                    FragColor = vec4(S_SRGBToLinear(mix(properties.horizon, properties.top, height)).rgb, 1.0);
                }
            "#,
        ),
    ],
)
