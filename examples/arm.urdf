<!-- Six joints and two sliding fingers, made of boxes:  aci run robot=examples/arm.urdf -->
<robot name="example_arm">
  <link name="tcp"/>
  <link name="base">
    <visual><origin xyz="0 0 0.05"/><geometry><box size="0.12 0.12 0.1"/></geometry></visual>
    <collision><origin xyz="0 0 0.05"/><geometry><box size="0.12 0.12 0.1"/></geometry></collision>
    <inertial><origin xyz="0 0 0.05"/><mass value="0.5"/><inertia ixx="0.0006" iyy="0.0006" izz="0.0006" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <link name="link1">
    <visual><origin xyz="0 0 0.05"/><geometry><box size="0.05 0.05 0.1"/></geometry></visual>
    <collision><origin xyz="0 0 0.05"/><geometry><box size="0.05 0.05 0.1"/></geometry></collision>
    <inertial><origin xyz="0 0 0.05"/><mass value="0.5"/><inertia ixx="0.000417" iyy="0.000417" izz="0.000417" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="joint1" type="revolute"><parent link="base"/><child link="link1"/>
    <origin xyz="0 0 0.1"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="60" velocity="2.5"/></joint>
  <link name="link2">
    <visual><origin xyz="0 0 0.2"/><geometry><box size="0.05 0.05 0.4"/></geometry></visual>
    <collision><origin xyz="0 0 0.2"/><geometry><box size="0.05 0.05 0.4"/></geometry></collision>
    <inertial><origin xyz="0 0 0.2"/><mass value="0.5"/><inertia ixx="0.00667" iyy="0.00667" izz="0.00667" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="joint2" type="revolute"><parent link="link1"/><child link="link2"/>
    <origin xyz="0 0 0.1"/><axis xyz="0 1 0"/>
    <limit lower="-2.8" upper="2.8" effort="60" velocity="2.5"/></joint>
  <link name="link3">
    <visual><origin xyz="0 0 0.075"/><geometry><box size="0.05 0.05 0.15"/></geometry></visual>
    <collision><origin xyz="0 0 0.075"/><geometry><box size="0.05 0.05 0.15"/></geometry></collision>
    <inertial><origin xyz="0 0 0.075"/><mass value="0.5"/><inertia ixx="0.000937" iyy="0.000937" izz="0.000937" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="joint3" type="revolute"><parent link="link2"/><child link="link3"/>
    <origin xyz="0 0 0.4"/><axis xyz="0 1 0"/>
    <limit lower="-2.8" upper="2.8" effort="60" velocity="2.5"/></joint>
  <link name="link4">
    <visual><origin xyz="0 0 0.115"/><geometry><box size="0.05 0.05 0.23"/></geometry></visual>
    <collision><origin xyz="0 0 0.115"/><geometry><box size="0.05 0.05 0.23"/></geometry></collision>
    <inertial><origin xyz="0 0 0.115"/><mass value="0.5"/><inertia ixx="0.0022" iyy="0.0022" izz="0.0022" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="joint4" type="revolute"><parent link="link3"/><child link="link4"/>
    <origin xyz="0 0 0.15"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="60" velocity="2.5"/></joint>
  <link name="link5">
    <visual><origin xyz="0 0 0.035"/><geometry><box size="0.05 0.05 0.07"/></geometry></visual>
    <collision><origin xyz="0 0 0.035"/><geometry><box size="0.05 0.05 0.07"/></geometry></collision>
    <inertial><origin xyz="0 0 0.035"/><mass value="0.5"/><inertia ixx="0.000204" iyy="0.000204" izz="0.000204" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="joint5" type="revolute"><parent link="link4"/><child link="link5"/>
    <origin xyz="0 0 0.23"/><axis xyz="0 1 0"/>
    <limit lower="-2.8" upper="2.8" effort="60" velocity="2.5"/></joint>
  <link name="link6">
    <visual><origin xyz="0 0 0.03"/><geometry><box size="0.05 0.09 0.06"/></geometry></visual>
    <collision><origin xyz="0 0 0.03"/><geometry><box size="0.05 0.09 0.06"/></geometry></collision>
    <inertial><origin xyz="0 0 0.03"/><mass value="0.5"/><inertia ixx="0.000337" iyy="0.000337" izz="0.000337" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="joint6" type="continuous"><parent link="link5"/><child link="link6"/>
    <origin xyz="0 0 0.07"/><axis xyz="0 0 1"/>
    <limit lower="-2.8" upper="2.8" effort="60" velocity="2.5"/></joint>
  <joint name="tcp_joint" type="fixed"><parent link="link6"/><child link="tcp"/>
    <origin xyz="0 0 0.1"/><axis xyz="0 0 1"/>
    <limit lower="0" upper="0" effort="60" velocity="2.5"/></joint>
  <link name="left">
    <visual><origin xyz="0 0.005 0.0275"/><geometry><box size="0.02 0.01 0.055"/></geometry></visual>
    <collision><origin xyz="0 0.005 0.0275"/><geometry><box size="0.02 0.01 0.055"/></geometry></collision>
    <inertial><origin xyz="0 0.005 0.0275"/><mass value="0.03"/><inertia ixx="7.5625e-06" iyy="7.5625e-06" izz="7.5625e-06" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="left_slide" type="prismatic"><parent link="link6"/><child link="left"/>
    <origin xyz="0.0 0 0.06"/><axis xyz="0 1 0"/>
    <limit lower="0" upper="0.035" effort="12" velocity="2.5"/></joint>
  <link name="right">
    <visual><origin xyz="0 -0.005 0.0275"/><geometry><box size="0.02 0.01 0.055"/></geometry></visual>
    <collision><origin xyz="0 -0.005 0.0275"/><geometry><box size="0.02 0.01 0.055"/></geometry></collision>
    <inertial><origin xyz="0 -0.005 0.0275"/><mass value="0.03"/><inertia ixx="7.5625e-06" iyy="7.5625e-06" izz="7.5625e-06" ixy="0" ixz="0" iyz="0"/></inertial></link>
  <joint name="right_slide" type="prismatic"><parent link="link6"/><child link="right"/>
    <origin xyz="0.0 0 0.06"/><axis xyz="0 1 0"/><mimic joint="left_slide" multiplier="-1"/>
    <limit lower="-0.035" upper="0" effort="12" velocity="2.5"/></joint>
</robot>
