<!-- A sentry's post. -->
<root BTCPP_format="4" main_tree_to_execute="Watch">
  <include path="toil.xml"/>
  <BehaviorTree ID="Watch"><SubTree ID="Toil" doing="keeps watch" spot="{spot}" facing="{facing}"/></BehaviorTree>
</root>
