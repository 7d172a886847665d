rosbag2_bagfile_information:
  compression_format: ''
  compression_mode: ''
  custom_data: null
  duration:
    nanoseconds: 5000000000
  files:
  - duration:
      nanoseconds: 5000000000
    message_count: 30
    path: robot.mcap
    starting_time:
      nanoseconds_since_epoch: 0
  message_count: 30
  relative_file_paths:
  - robot.mcap
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 0
  storage_identifier: mcap
  topics_with_message_count:
  - message_count: 2
    topic_metadata:
      name: /pose
      offered_qos_profiles: []
      serialization_format: cdr
      type: geometry_msgs/msg/PoseStamped
      type_description_hash: RIHS01_10f3786d7d40fd2b54367835614bff85d4ad3b5dab62bf8bca0cc232d73b4cd8
  - message_count: 2
    topic_metadata:
      name: /poses
      offered_qos_profiles: []
      serialization_format: cdr
      type: geometry_msgs/msg/PoseArray
      type_description_hash: RIHS01_af0cc36d190e104d546d168d6b39df04fa4b4ccecf59cb4c9ed328d3d5004aa0
  - message_count: 2
    topic_metadata:
      name: /frames
      offered_qos_profiles: []
      serialization_format: cdr
      type: geometry_msgs/msg/PoseStamped
      type_description_hash: RIHS01_10f3786d7d40fd2b54367835614bff85d4ad3b5dab62bf8bca0cc232d73b4cd8
  - message_count: 3
    topic_metadata:
      name: /tf
      offered_qos_profiles: []
      serialization_format: cdr
      type: tf2_msgs/msg/TFMessage
      type_description_hash: RIHS01_e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087
  - message_count: 2
    topic_metadata:
      name: /joints
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 3
    topic_metadata:
      name: /joints_shared
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 2
    topic_metadata:
      name: /trajectory
      offered_qos_profiles: []
      serialization_format: cdr
      type: trajectory_msgs/msg/JointTrajectory
      type_description_hash: RIHS01_179b33eba59d676f6d967ac71fe35e7ca2f64b2f3928f4a018cec115e213796e
  - message_count: 3
    topic_metadata:
      name: /trajectory_shared
      offered_qos_profiles: []
      serialization_format: cdr
      type: trajectory_msgs/msg/JointTrajectory
      type_description_hash: RIHS01_179b33eba59d676f6d967ac71fe35e7ca2f64b2f3928f4a018cec115e213796e
  - message_count: 2
    topic_metadata:
      name: /bodies
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/MultiDOFJointState
      type_description_hash: RIHS01_4d4ded702cfba7ff3ec783835c1a1425f75e53939a430ff355d1fee4b3bbc40b
  - message_count: 3
    topic_metadata:
      name: /bodies_shared
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/MultiDOFJointState
      type_description_hash: RIHS01_4d4ded702cfba7ff3ec783835c1a1425f75e53939a430ff355d1fee4b3bbc40b
  - message_count: 3
    topic_metadata:
      name: /child
      offered_qos_profiles: []
      serialization_format: cdr
      type: geometry_msgs/msg/TransformStamped
      type_description_hash: RIHS01_0a241f87d04668d94099cbb5ba11691d5ad32c2f29682e4eb5653424bd275206
  - message_count: 2
    topic_metadata:
      name: /log
      offered_qos_profiles: []
      serialization_format: cdr
      type: diagnostic_msgs/msg/KeyValue
      type_description_hash: RIHS01_d68081eaa540288c5440753baecef0c4e16e81a5f78ad68902ded5100413bb42
  - message_count: 1
    topic_metadata:
      name: /clock
      offered_qos_profiles: []
      serialization_format: cdr
      type: std_msgs/msg/Int32
      type_description_hash: RIHS01_b6578ded3c58c626cfe8d1a6fb6e04f706f97e9f03d2727c9ff4e74b1cef0deb
  version: 9
