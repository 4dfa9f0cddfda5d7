<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="peak" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="../art/peak-tiles.png" width="256" height="176"/>
 <tile id="48">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,0 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,8 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,16 16,8 0,0 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="60">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="63">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="13" width="16" height="3"/>
  </objectgroup>
 </tile>
 <tile id="64" type="coin">
  <animation>
   <frame tileid="64" duration="130"/>
   <frame tileid="65" duration="130"/>
   <frame tileid="66" duration="130"/>
   <frame tileid="67" duration="130"/>
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="180"/>
   <frame tileid="69" duration="180"/>
   <frame tileid="70" duration="180"/>
   <frame tileid="71" duration="180"/>
  </animation>
 </tile>
 <tile id="72" type="water"/>
 <tile id="73" probability="0.05"/>
 <tile id="74" probability="0.05"/>
 <tile id="75" probability="0.05"/>
 <wangsets>
  <wangset name="ground" type="mixed" tile="-1">
   <wangcolor name="ground" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="9" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="16" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="17" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="18" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="20" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="21" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="22" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="23" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="24" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="25" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="26" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="27" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="29" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="30" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="31" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="34" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="35" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="38" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="41" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="42" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="43" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="44" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="45" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="73" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="74" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="75" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
