<!-- An oven. -->
<root BTCPP_format="4" main_tree_to_execute="Bake">
  <include path="toil.xml"/>
  <BehaviorTree ID="Bake"><SubTree ID="Toil" doing="bakes" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
