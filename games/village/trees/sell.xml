<!-- A booth at the market. -->
<root BTCPP_format="4" main_tree_to_execute="Sell">
  <include path="toil.xml"/>
  <BehaviorTree ID="Sell"><SubTree ID="Toil" doing="sells" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
