<physicalField name="EventID" description="The record type's id" type="short" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="Processor" description="3, for an SPE" type="byte" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="PhysicalID" description="The SPE on which the record was written" type="byte" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="EventCount" description="The record's number within its context" type="int" toString="%d" visible="true" pdtheader="true"/>
<physicalField name="SPEcontext" description="The context that wrote the record" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="StartTime" description="When an interval began, on the context's clock" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="EndTime" description="When the event happened or the interval ended, on the context's clock" type="long" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="PPEContextRunEventCount" description="The EventCount of the SPE_CONTEXT_RUN that started the context" type="int" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="ProgramCounter" description="The local-store address of the traced call" type="int" toString="0x%x" visible="true" pdtheader="true"/>
<physicalField name="DiffTime" description="Ticks between the event and the writing of its record" type="int" toString="0x%x" visible="false" pdtheader="true"/>
<physicalField name="Reserved" description="Unused" type="int" toString="0x%x" visible="false" pdtheader="true"/>
