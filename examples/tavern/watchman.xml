<!-- He keeps his post until he knows whom to go after. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Watchman">
    <Recall scene="{scene}" suspect="{suspect}">
      <Fallback>
        <Observe key="{suspect}" is="set" aborts="both">
          <Sequence>
            <SetState state="pursues"/>
            <Report/>
            <HoldGrudge against="{suspect}" seconds="120"/>
            <ForceSuccess>
              <Sequence>
                <MoveTo target="{scene}" tolerance="6"/>
                <MoveTo target="{suspect}" tolerance="1"/>
                <Announce type="arrested" value="{suspect}"/>
              </Sequence>
            </ForceSuccess>
            <Dismiss/>
          </Sequence>
        </Observe>
        <Sequence><SetState state="keeps watch"/><MoveTo target="{post}" gait="walk"/><AlwaysRunning/></Sequence>
      </Fallback>
    </Recall>
  </BehaviorTree>
</root>
