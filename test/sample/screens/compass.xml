<?xml version="1.0" encoding="UTF-8"?>
<overlay xmlns="urn:saltmarsh:screens" id="compass" anchor="bottom">
  <label text="Compass" style="heading"/>
  <row gap="8">
    <image source="icons/compass.png"/>
    <label text="@compass.hint" style="body"/>
  </row>
  <button text="Hide" action="close"/>
</overlay>
