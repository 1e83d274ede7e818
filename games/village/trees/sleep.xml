<!-- A bed. A noise has its sleeper get up and look about. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Sleep">
    <Sequence>
      <Script code="user := self()"/>
      <SetState state="goes to bed"/>
      <MoveTo target="{spot}" facing="{facing}" tolerance="0.15" gait="walk" stay_put="true"/>
      <Cleanup>
        <Perceive noise="{noise}">
          <Sequence>
            <Send to="{user}" message="Settled" value="true"/>
            <KeepRunningUntilFailure>
              <Fallback>
                <Observe key="{noise}" is="set" aborts="lower">
                  <Sequence><SetState state="wakes"/><LookAround seconds="6"/></Sequence>
                </Observe>
                <CloseEyes><Sequence><SetState state="sleeps"/><Occupy/></Sequence></CloseEyes>
              </Fallback>
            </KeepRunningUntilFailure>
          </Sequence>
        </Perceive>
        <Sequence><Send to="{user}" message="Settled" value="false"/><Stop/></Sequence>
      </Cleanup>
    </Sequence>
  </BehaviorTree>
</root>
