<!-- Walks to the bell, and rings it with an action that the game has written. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Sexton">
    <Sequence>
      <MoveTo target="6, 0, 0"/>
      <RingBell strokes="{strokes}"/>
      <Wait seconds="60"/>
    </Sequence>
  </BehaviorTree>

  <!-- For the troupe command and its editor, which do not have the game's code. -->
  <TreeNodesModel>
    <Action ID="RingBell">
      <input_port name="strokes" type="integer">How often</input_port>
    </Action>
  </TreeNodesModel>
</root>
