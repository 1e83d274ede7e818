<!-- The tutorial's partner. It stands to be hit, and now and then lunges, so that there is something to answer. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Trainer">
    <Perceive target="{target}">
      <Parallel>
        <KeepFacing target="{target}"/>
        <Sequence>
          <SetState state="wait"/>
          <Wait seconds="5"/>
          <SetState state="lunge"/>
          <ForceSuccess><TimeLimit seconds="4"><MoveTo target="{target}" tolerance="{lunge_range}" speed="2"/></TimeLimit></ForceSuccess>
          <Wait seconds="{brain_lag}"/>
          <ForceFailure><Perform move="special"/></ForceFailure>
        </Sequence>
      </Parallel>
    </Perceive>
  </BehaviorTree>
</root>
