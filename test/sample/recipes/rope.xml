<?xml version="1.0" encoding="UTF-8"?>
<recipe id="rope" station="bench">
  <ingredients>
    <ingredient item="salt" count="4"/>
    <ingredient item="reed" count="4"/>
  </ingredients>
  <result item="rope" count="1"/>
  <seconds>25</seconds>
</recipe>
