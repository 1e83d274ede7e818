<root BTCPP_format="4">
  <BehaviorTree ID="Idler"><FollowRoutine/></BehaviorTree>
</root>
