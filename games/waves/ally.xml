<root BTCPP_format="4" main_tree_to_execute="Ally">
  <include path="bot.xml"/>
  <BehaviorTree ID="Ally">
    <Fire><SubTree ID="Bot"/></Fire>
  </BehaviorTree>
</root>
