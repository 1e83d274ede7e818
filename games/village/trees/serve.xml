<!-- The tavern's counter. -->
<root BTCPP_format="4" main_tree_to_execute="Serve">
  <include path="toil.xml"/>
  <BehaviorTree ID="Serve"><SubTree ID="Toil" doing="serves" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
