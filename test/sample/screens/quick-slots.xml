<?xml version="1.0" encoding="UTF-8"?>
<overlay xmlns="urn:saltmarsh:screens" id="quick-slots" anchor="bottom">
  <label text="Quick Slots" style="heading"/>
  <row gap="8">
    <image source="icons/quick-slots.png"/>
    <label text="@quick-slots.hint" style="body"/>
  </row>
  <button text="Hide" action="close"/>
</overlay>
