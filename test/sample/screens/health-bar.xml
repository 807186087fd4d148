<?xml version="1.0" encoding="UTF-8"?>
<overlay xmlns="urn:saltmarsh:screens" id="health-bar" anchor="bottom">
  <label text="Health Bar" style="heading"/>
  <row gap="8">
    <image source="icons/health-bar.png"/>
    <label text="@health-bar.hint" style="body"/>
  </row>
  <button text="Hide" action="close"/>
</overlay>
