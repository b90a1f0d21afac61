<physicalField name="EventID" description="The record type's id" type="short" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="Processor" description="2, for the PPE" type="byte" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="Reserved1" description="Unused" type="byte" toString="0x%x" visible="false" pdtheader="true"/>
<physicalField name="EventCount" description="The record's number among all PPE records" type="int" toString="%d" visible="true" pdtheader="true"/>
<physicalField name="CallingThread" description="The thread that wrote the record" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="StartTime" description="When an interval began, in ticks" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="EndTime" description="When the event happened or the interval ended, in ticks" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="ProgramCounter" description="The address of the traced call" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="StartPhysicalID" description="The CPU on which an interval began" type="short" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="PhysicalID" description="The CPU on which the record was written" type="short" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="Reserved2" description="Unused" type="int" toString="0x%x" visible="false" pdtheader="true"/>
