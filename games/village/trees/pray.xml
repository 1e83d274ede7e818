<!-- An altar. -->
<root BTCPP_format="4" main_tree_to_execute="Pray">
  <include path="toil.xml"/>
  <BehaviorTree ID="Pray"><SubTree ID="Toil" doing="prays" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
