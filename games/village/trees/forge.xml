<!-- An anvil. -->
<root BTCPP_format="4" main_tree_to_execute="Forge">
  <include path="toil.xml"/>
  <BehaviorTree ID="Forge"><SubTree ID="Toil" doing="forges" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
