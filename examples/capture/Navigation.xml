<Navigation version="6">
  <AgentTypes>
    <!-- Sizes count voxels: a radius of 0.375 m, and a height of 1.75 m. -->
    <AgentType name="MediumSizedCharacters" voxelSize="0.125, 0.125, 0.125" radius="3" height="14" climbableHeight="3"/>
  </AgentTypes>
</Navigation>
