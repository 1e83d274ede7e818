<!-- A woodpile. -->
<root BTCPP_format="4" main_tree_to_execute="Chop">
  <include path="toil.xml"/>
  <BehaviorTree ID="Chop"><SubTree ID="Toil" doing="chops" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
