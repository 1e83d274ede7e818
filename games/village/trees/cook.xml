<!-- A stove. -->
<root BTCPP_format="4" main_tree_to_execute="Cook">
  <include path="toil.xml"/>
  <BehaviorTree ID="Cook"><SubTree ID="Toil" doing="cooks" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
