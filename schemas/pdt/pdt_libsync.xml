<pdtGroup name="LIBSYNC" id="0x03" version="3.0">
  <subGroup name="PPE_MUTEX" id="0xFE03">
    <recordType name="PPE_MUTEX_INIT" description="A PPE thread initialised a mutex" id="0x0003" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="PPE_MUTEX_LOCK" description="A PPE thread acquired a mutex" id="0x0103" type="interval">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="miss" description="Whether the mutex was found locked" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="PPE_MUTEX_TRYLOCK" description="A PPE thread tried to acquire a mutex without waiting" id="0x0203" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ret" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="PPE_MUTEX_UNLOCK" description="A PPE thread released a mutex" id="0x0303" type="event">
      <include href="/usr/share/pdt/config/pdt_ppe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
  </subGroup>
  <subGroup name="SPE_MUTEX" id="0xFD03">
    <recordType name="SPE_MUTEX_INIT" description="An SPE initialised a mutex" id="0x0403" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="SPE_MUTEX_LOCK" description="An SPE acquired a mutex" id="0x0503" type="interval">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="miss" description="Whether the mutex was found locked" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="SPE_MUTEX_TRYLOCK" description="An SPE tried to acquire a mutex without waiting" id="0x0603" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="ret_val" description="What the call returned" type="int" toString="0x%x" visible="true"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
    <recordType name="SPE_MUTEX_UNLOCK" description="An SPE released a mutex" id="0x0703" type="event">
      <include href="/usr/share/pdt/config/pdt_spe_event_header.xml"/>
      <physicalField name="lock" description="The address of the mutex" type="long" toString="0x%x" visible="true"/>
      <physicalField name="empty3" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty4" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty5" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty6" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty7" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty8" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty9" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty10" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty11" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty12" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty13" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty14" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty15" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty16" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty17" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty18" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty19" description="Padding" type="int" toString="0x%x" visible="false"/>
      <physicalField name="empty20" description="Padding" type="int" toString="0x%x" visible="false"/>
    </recordType>
  </subGroup>
</pdtGroup>
