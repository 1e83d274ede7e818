<!-- It goes where its rider says, and without one to its stall. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Horse">
    <On message="Go" value="{goal}" sender="{rider}" do="is_ridden := true"/>
    <On message="Free" do="is_ridden := false"/>
    <Fallback>
      <Observe key="{is_ridden}" is="true" aborts="both">
        <Observe key="{goal}" is="set" watch="value">
          <Sequence>
            <SetState state="trots"/>
            <ForceSuccess><MoveTo target="{goal}" tolerance="5"/></ForceSuccess>
            <Send message="Arrived" to="{rider}"/>
            <SetState state="stands"/>
            <AlwaysRunning/>
          </Sequence>
        </Observe>
      </Observe>
      <Sequence>
        <FindRelated along="home" found="{home}"/>
        <Use behavior="stand" object="{home}"/>
      </Sequence>
      <Wait seconds="10"/>
    </Fallback>
  </BehaviorTree>
</root>
