<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="ground.png" width="256" height="64" />
 <wangsets>
  <wangset name="meadow" type="corner" tile="15">
   <wangcolor name="meadow" color="#5d964a" tile="15" probability="1" />
   <wangtile tileid="1" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="2" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="3" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="4" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="5" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="6" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="7" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="8" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="9" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="10" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="11" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="12" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="13" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
  <wangset name="road" type="corner" tile="31">
   <wangcolor name="road" color="#d6b987" tile="31" probability="1" />
   <wangtile tileid="17" wangid="0,0,0,0,0,0,0,1" />
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,0" />
   <wangtile tileid="19" wangid="0,1,0,0,0,0,0,1" />
   <wangtile tileid="20" wangid="0,0,0,1,0,0,0,0" />
   <wangtile tileid="21" wangid="0,0,0,1,0,0,0,1" />
   <wangtile tileid="22" wangid="0,1,0,1,0,0,0,0" />
   <wangtile tileid="23" wangid="0,1,0,1,0,0,0,1" />
   <wangtile tileid="24" wangid="0,0,0,0,0,1,0,0" />
   <wangtile tileid="25" wangid="0,0,0,0,0,1,0,1" />
   <wangtile tileid="26" wangid="0,1,0,0,0,1,0,0" />
   <wangtile tileid="27" wangid="0,1,0,0,0,1,0,1" />
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,0" />
   <wangtile tileid="29" wangid="0,0,0,1,0,1,0,1" />
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,0" />
   <wangtile tileid="31" wangid="0,1,0,1,0,1,0,1" />
  </wangset>
 </wangsets>
</tileset>
