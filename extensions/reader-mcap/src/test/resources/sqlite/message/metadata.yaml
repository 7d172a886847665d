rosbag2_bagfile_information:
  compression_format: zstd
  compression_mode: message
  custom_data: null
  duration:
    nanoseconds: 500000009
  files:
  - duration:
      nanoseconds: 500000009
    message_count: 32
    path: message.db3
    starting_time:
      nanoseconds_since_epoch: 1700000000000000000
  message_count: 32
  relative_file_paths:
  - message.db3
  ros_distro: rosbags
  starting_time:
    nanoseconds_since_epoch: 1700000000000000000
  storage_identifier: sqlite3
  topics_with_message_count:
  - message_count: 6
    topic_metadata:
      name: /all
      offered_qos_profiles: []
      serialization_format: cdr
      type: demo/msg/All
      type_description_hash: RIHS01_b1cb6e41a7f1d0e5a2a816119666111f92f754306b4a7766526602eb90aa6dfe
  - message_count: 6
    topic_metadata:
      name: /jointstate
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/JointState
      type_description_hash: RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
  - message_count: 6
    topic_metadata:
      name: /imu
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/Imu
      type_description_hash: RIHS01_7d9a00ff131080897a5ec7e26e315954b8eae3353c3f995c55faf71574000b5b
  - message_count: 6
    topic_metadata:
      name: /path
      offered_qos_profiles: []
      serialization_format: cdr
      type: nav_msgs/msg/Path
      type_description_hash: RIHS01_1957a5bb3cee5da65c4e52e52b65a93df227efce4c20f8458b36e73066ca334b
  - message_count: 6
    topic_metadata:
      name: /empty
      offered_qos_profiles: []
      serialization_format: cdr
      type: std_msgs/msg/Empty
      type_description_hash: RIHS01_20b625256f32d5dbc0d04fee44f43c41e51c70d3502f84b4a08e7a9c26a96312
  - message_count: 2
    topic_metadata:
      name: /wrist/image_raw
      offered_qos_profiles: []
      serialization_format: cdr
      type: sensor_msgs/msg/Image
      type_description_hash: RIHS01_d31d41a9a4c4bc8eae9be757b0beed306564f7526c88ea6a4588fb9582527d47
  version: 9
